// The canvas, the camera and the lights. It draws only when something has changed.

import {
  type Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** The ways to look at the whole, from the middle toward the camera. */
export const OBLIQUE = new Vector3(0.55, 0.75, 0.9);
export const FROM_ABOVE = new Vector3(0, 1, 0.0001);
/** A press that moves farther than this many pixels is a drag. */
const CLICK_SLACK = 4;

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(40);
  readonly orbit: OrbitControls;
  /** What lies above this plane is cut away. */
  readonly cut: Plane;
  private readonly renderer: WebGLRenderer;
  private readonly size: number;
  private isDue = false;

  constructor(
    readonly canvas: HTMLElement,
    readonly bounds: Box3,
  ) {
    this.size = Math.max(bounds.getSize(new Vector3()).length(), 0.001);
    this.cut = new Plane(new Vector3(0, -1, 0), Number.MAX_SAFE_INTEGER);
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.localClippingEnabled = true;
    const sun = new DirectionalLight(0xffffff, 1.7);
    sun.position.set(0.35, 1, 0.65);
    this.scene.add(sun, new HemisphereLight(0xffffff, 0x60666f, 1.3));
    this.scene.background = new Color(0x14181e);
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.zoomToCursor = true;
    this.orbit.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
    this.showAll(OBLIQUE);
  }

  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      // The depth buffer's precision is spent near what is being looked at.
      this.camera.near = Math.max(this.orbit.getDistance() / 50, this.size / 1e5);
      this.camera.far = this.camera.position.length() + this.bounds.max.length() + 3 * this.size;
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
    });
  }

  /** Backs away in a direction until every corner of the bounds is in view. */
  showAll(direction: Vector3): void {
    const { min, max } = this.bounds;
    const middle = this.bounds.getCenter(new Vector3());
    this.look(middle, this.size, direction);
    const slope = 0.92 * Math.tan((this.camera.fov * Math.PI) / 360);
    const toCamera = this.camera.quaternion.clone().invert();
    const needs = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => {
      const corner = new Vector3(
        (i & 1 ? max : min).x,
        (i & 2 ? max : min).y,
        (i & 4 ? max : min).z,
      );
      const { x, y, z } = corner.sub(middle).applyQuaternion(toCamera);
      return z + Math.max(Math.abs(x) / this.camera.aspect, Math.abs(y)) / slope;
    });
    this.look(middle, Math.max(...needs, this.size / 10), direction);
  }

  /** Orbits a place, from a distance and in a direction that is by default the present one. */
  look(target: Vector3, distance: number, direction?: Vector3): void {
    const offset = direction?.clone() ?? this.camera.position.clone().sub(this.orbit.target);
    this.camera.position.copy(target).add(offset.setLength(distance));
    this.orbit.target.copy(target);
    this.orbit.update();
    this.redraw();
  }

  /** Gives `act` the ray under each click of that kind that was not a drag. */
  on(kind: "click" | "dblclick", act: (ray: Raycaster) => void): void {
    const pressed = new Vector2();
    this.canvas.addEventListener("pointerdown", (down) => pressed.set(down.clientX, down.clientY));
    this.canvas.addEventListener(kind, ({ clientX, clientY }) => {
      if (pressed.distanceTo(new Vector2(clientX, clientY)) > CLICK_SLACK) return;
      const { left, top, width, height } = this.canvas.getBoundingClientRect();
      const at = new Vector2(
        (2 * (clientX - left)) / width - 1,
        1 - (2 * (clientY - top)) / height,
      );
      const ray = new Raycaster();
      this.camera.updateMatrixWorld();
      ray.setFromCamera(at, this.camera);
      act(ray);
      this.redraw();
    });
  }

  private resize(): void {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.redraw();
  }
}
