//! How a model's surface moves about its bones in the file's animations. A rigid model is one that
//! has only its rest pose and no bones.

use glam::{DAffine3, DVec3};

use crate::fit::geometry::{Ball, Triangle};
use crate::import::affine;
use crate::scene::bounds;
use crate::{Animation, Scene};

/// Samples in a second of animation, for the final radii.
const RATE: f64 = 120.0;
/// The least and most samples after one key and up to the next.
const STEPS_PER_KEY: [f64; 2] = [4.0, 240.0];
/// The poses that guide the choice of spheres, besides the rest pose.
const GUIDING_POSES: usize = 64;

/// A joint in the skin's order, or the model itself.
pub(super) type Bone = Option<u16>;

/// A point that stays with the surface: three vertices of the scene, and the share of each.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub vertices: [u32; 3],
    pub shares: DVec3,
}

impl Site {
    pub fn at(&self, vertices: &[[f64; 3]]) -> DVec3 {
        let [a, b, c]: Triangle = self.vertices.map(|vertex| vertices[vertex as usize].into());
        a * self.shares.x + b * self.shares.y + c * self.shares.z
    }
}

/// The model in one pose.
pub(super) struct Frame {
    pub vertices: Vec<[f64; 3]>,
    /// From the rest pose to this one, for each joint.
    moves: Vec<DAffine3>,
    /// Whether the frame before it leads here without a jump.
    pub continues: bool,
}

impl Frame {
    pub fn of(&self, bone: Bone) -> DAffine3 {
        bone.map_or(DAffine3::IDENTITY, |joint| self.moves[usize::from(joint)])
    }
}

/// A scene's poses.
pub(super) struct Motion<'a> {
    pub scene: &'a Scene,
    guides: Vec<Frame>,
}

impl<'a> Motion<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut motion = Self { scene, guides: Vec::new() };
        let stride = motion.instants().count().div_ceil(GUIDING_POSES).max(1);
        let posed = motion.instants().step_by(stride).filter_map(|instant| motion.frame(instant));
        motion.guides = [motion.rest()].into_iter().chain(posed).collect();
        motion
    }

    /// Whether there is any pose besides the rest pose.
    pub fn is_animated(&self) -> bool {
        self.guides.len() > 1
    }

    /// The model itself, then every joint that a sphere can follow: those not scaled to nothing.
    pub fn bones(&self) -> Vec<Bone> {
        let joints = self.scene.skin.iter().flat_map(|skin| (0..=u16::MAX).zip(&skin.joints));
        let usable =
            joints.filter(|(_, joint)| affine(&joint.rest).matrix3.determinant().is_normal());
        [None].into_iter().chain(usable.map(|(index, _)| Some(index))).collect()
    }

    /// The bone with most weight at the vertex nearest to a site.
    pub fn heaviest(&self, site: &Site) -> Bone {
        let vertex = site.vertices[site.shares.max_position()];
        Some(self.scene.skin.as_ref()?.influences(vertex as usize).first()?.joint)
    }

    /// For each site, a ball in the rest pose about the places it takes as seen from `bone`.
    pub fn wander(&self, sites: &[Site], bone: Bone) -> Vec<Ball> {
        let visible =
            self.guides.iter().filter(|frame| frame.of(bone).matrix3.determinant().is_normal());
        let views: Vec<(&Frame, DAffine3)> =
            visible.map(|frame| (frame, frame.of(bone).inverse())).collect();
        let mut places = Vec::new();
        let around = |site: &Site| {
            places.clear();
            places.extend(
                views.iter().map(|(frame, back)| back.transform_point3(site.at(&frame.vertices))),
            );
            let [min, max] = bounds(places.iter().copied());
            let centre = min.midpoint(max);
            let radius =
                places.iter().map(|p| p.distance_squared(centre)).fold(0.0, f64::max).sqrt();
            Ball { centre, radius }
        };
        sites.iter().map(around).collect()
    }

    /// The rest pose, and then every animation in fine steps.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        [self.rest()].into_iter().chain(self.instants().filter_map(|instant| self.frame(instant)))
    }

    fn rest(&self) -> Frame {
        let joints = self.scene.skin.as_ref().map_or(0, |skin| skin.joints.len());
        let moves = vec![DAffine3::IDENTITY; joints];
        Frame { vertices: self.scene.vertices.clone(), moves, continues: false }
    }

    fn frame(&self, (animation, time, continues): (&Animation, f64, bool)) -> Option<Frame> {
        let skin = self.scene.skin.as_ref()?;
        let pose = skin.pose(animation, time);
        let moves = pose
            .iter()
            .zip(&skin.joints)
            .map(|(to, joint)| affine(to) * affine(&joint.rest).inverse());
        Some(Frame { moves: moves.collect(), vertices: skin.posed_vertices(&pose), continues })
    }

    /// Each run goes from a key to just short of the next, where a stepped channel may jump.
    fn instants(&self) -> impl Iterator<Item = (&'a Animation, f64, bool)> + use<'a> {
        self.scene.skin.iter().flat_map(|skin| &skin.animations).flat_map(|animation| {
            let runs = animation.times.windows(2).flat_map(|keys| {
                let length = keys[1] - keys[0];
                let steps = (length * RATE).round().clamp(STEPS_PER_KEY[0], STEPS_PER_KEY[1]);
                let stride = length / steps * (1.0 - 1e-6);
                (0..=steps as u32).map(move |step| (keys[0] + stride * f64::from(step), step > 0))
            });
            let end = animation.times.last().map(|&time| (time, false));
            runs.chain(end).map(move |(time, continues)| (animation, time, continues))
        })
    }
}
