// Stands in for a modeller: writes yard.obj, dummy.gltf and dummy.bin for `jostle bake` to read.
#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <string>

#include "dummy.hpp"
#include "yard.hpp"

namespace {

std::ofstream create(const char *path) {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  return file;
}

void write_yard() {
  std::ofstream obj = create("yard.obj");
  const auto write = [&](const Block &block) {
    obj << "o " << block.name << "\nusemtl " << MATERIAL_NAMES[block.material] << "\n";
    int corners = 0;
    for (const Corner &corner : box(block.min, block.max)) {
      const auto [x, y, z] = corner.position;
      obj << "v " << x << " " << y << " " << z << (++corners % 3 ? "\n" : "\nf -3 -2 -1\n");
    }
  };
  for (const Block &block : BLOCKS) write(block);
  write(PORCH);
  obj.close();
}

// Adds an item to the inside of a JSON list.
template <class... Pieces>
void append(std::string &list, const Pieces &...pieces) {
  std::ostringstream item;
  item << std::setprecision(9);
  (item << ... << pieces);
  list += (list.empty() ? "" : ",") + item.str();
}

// A glTF's buffer, and the JSON that describes it. It takes the host to be little-endian.
struct Buffer {
  std::string bytes, views, accessors;
  int count = 0;

  // Adds floats or bytes, `width` to an element, and gives their accessor's index.
  template <class T>
  int add(const std::vector<T> &values, const char *type, size_t width) {
    constexpr int UNSIGNED_BYTE = 5121, FLOAT = 5126;
    std::string min, max;
    for (size_t part = 0; part < width; part++) {
      T low = values[part], high = low;
      for (size_t i = part; i < values.size(); i += width) {
        low = std::min(low, values[i]);
        high = std::max(high, values[i]);
      }
      append(min, +low);
      append(max, +high);
    }
    const size_t size = values.size() * sizeof(T);
    append(views, R"({"buffer":0,"byteOffset":)", bytes.size(), R"(,"byteLength":)", size, "}");
    append(accessors, R"({"bufferView":)", count, R"(,"componentType":)",
           sizeof(T) == 1 ? UNSIGNED_BYTE : FLOAT, R"(,"count":)", values.size() / width,
           R"(,"type":")", type, R"(","min":[)", min, R"(],"max":[)", max, "]}");
    bytes.append(reinterpret_cast<const char *>(values.data()), size);
    return count++;
  }
};

// The triangles keep their order, so the source triangle of a decal is an index into the mesh.
std::string attributes(Buffer &buffer) {
  std::vector<float> positions, weights;
  std::vector<uint8_t> joints;
  for (const Corner &corner : dummy_mesh()) {
    positions.insert(positions.end(), {corner.position.x, corner.position.y, corner.position.z});
    weights.insert(weights.end(), {corner.weight, 1 - corner.weight, 0, 0});
    joints.insert(joints.end(), {uint8_t(corner.bone), uint8_t(JOINTS[corner.bone].parent), 0, 0});
  }
  std::string json;
  append(json, R"("POSITION":)", buffer.add(positions, "VEC3", 3));
  append(json, R"("WEIGHTS_0":)", buffer.add(weights, "VEC4", 4));
  append(json, R"("JOINTS_0":)", buffer.add(joints, "VEC4", 4));
  return json;
}

// The baker fits its spheres to hold the skin all through this.
std::string animation(Buffer &buffer) {
  constexpr int KEYS = 16;
  std::vector<float> times;
  for (int key = 0; key <= KEYS; key++) times.push_back(WAVE_SECONDS * float(key) / KEYS);
  const int input = buffer.add(times, "SCALAR", 1);
  std::string samplers, channels;
  for (int bone = 0; bone < BONES; bone++) {
    std::vector<float> turns;
    for (float time : times) {
      const float half = joint_angle(bone, time) / 2;
      turns.insert(turns.end(), {0, 0, std::sin(half), std::cos(half)});
    }
    append(samplers, R"({"input":)", input, R"(,"output":)", buffer.add(turns, "VEC4", 4), "}");
    append(channels, R"({"sampler":)", bone, R"(,"target":{"path":"rotation","node":)", bone, "}}");
  }
  return R"({"samplers":[)" + samplers + R"(],"channels":[)" + channels + "]}";
}

void write_dummy() {
  Buffer buffer;
  std::string nodes, joints;
  std::vector<float> inverse_binds;
  for (int bone = 0; bone < BONES; bone++) {
    const Vec3 pivot = JOINTS[bone].pivot, offset = pivot - JOINTS[JOINTS[bone].parent].pivot;
    std::string children;
    for (int child = bone + 1; child < BONES; child++)
      if (JOINTS[child].parent == bone) append(children, child);
    append(nodes, R"({"name":")", JOINTS[bone].name, R"(","translation":[)", offset.x, ",",
           offset.y, ",", offset.z, children.empty() ? "" : R"(],"children":[)", children, "]}");
    append(joints, bone);
    inverse_binds.insert(inverse_binds.end(),
                         {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -pivot.x, -pivot.y, -pivot.z, 1});
  }
  std::ofstream gltf = create("dummy.gltf"), bin = create("dummy.bin");
  gltf << R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,)" << BONES << "]}],\n"
       << R"("nodes":[)" << nodes << R"(,{"name":"dummy","mesh":0,"skin":0}],)" << "\n"
       << R"("meshes":[{"primitives":[{"attributes":{)" << attributes(buffer) << "}}]}],\n"
       << R"("skins":[{"joints":[)" << joints << R"(],"inverseBindMatrices":)"
       << buffer.add(inverse_binds, "MAT4", 16) << "}],\n"
       << R"("animations":[)" << animation(buffer) << "],\n";
  gltf << R"("accessors":[)" << buffer.accessors << "],\n"
       << R"("bufferViews":[)" << buffer.views << "],\n"
       << R"("buffers":[{"uri":"dummy.bin","byteLength":)" << buffer.bytes.size() << "}]}\n";
  bin << buffer.bytes;
  gltf.close();
  bin.close();
}

}  // namespace

int main() {
  write_yard();
  write_dummy();
}
