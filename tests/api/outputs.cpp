#include <nlohmann/json.hpp>

#include "tests/api/helpers.h"

namespace lambert::test {
namespace {

/// Three pixels in a row: a red square at depth `near`, another at `far` with id 300, and nothing.
nlohmann::json three_pixels(double near, double far, const std::vector<std::string>& outputs) {
  nlohmann::json scene = nlohmann::json::parse(R"({"width": 3, "height": 1,
    "camera": {"position": [0, 0, 0], "look_at": [0, 0, -1], "projection": "orthographic",
               "view_height": 1}})");
  for (const auto& [x, depth] : {std::pair{-1.0, near}, std::pair{0.0, far}}) {
    scene["objects"].push_back(
        {{"type", "polygon"},
         {"vertices", {{-0.4, -0.4, 0}, {0.4, -0.4, 0}, {0.4, 0.4, 0}, {-0.4, 0.4, 0}}},
         {"transform", {{"translate", {x, 0, -depth}}}},
         {"material", {{"color", "#ff3300"}, {"unlit", true}}}});
  }
  scene["objects"][1]["id"] = 300;
  scene["outputs"] = outputs;
  return scene;
}

std::string error_in_run(const Job& job) {
  try {
    run(job);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::vector<int> depth_levels(const nlohmann::json& scene) {
  const DecodedPng png = decode_png(run(scene.dump()).files.at("depth.png"));
  REQUIRE(png.bits == 16);
  return {png.level16(0), png.level16(1), png.level16(2)};
}

TEST_CASE("each output holds what it says, under either renderer") {
  const std::vector<std::string_view> names = all_output_names();
  nlohmann::json scene = three_pixels(2, 4, {names.begin(), names.end()});
  scene["renderer"] = GENERATE("zbuffer", "raytrace");
  const auto files = run(scene.dump()).files;
  using Bytes = std::vector<std::uint8_t>;
  const auto png = [&](const char* name) { return decode_png(files.at(name)).bytes; };
  const auto floats = [&](const char* name) { return npy_numbers<float>(files.at(name)); };
  const auto ints = [&](const char* name) { return npy_numbers<int>(files.at(name)); };

  CHECK(png("color.png") == Bytes{255, 51, 0, 255, 51, 0, 0, 0, 0});
  CHECK(floats("color.npy") == std::vector<float>{1, 0.2F, 0, 1, 0.2F, 0, 0, 0, 0});
  CHECK(files.at("color.jpg").starts_with("\xFF\xD8"));
  for (const std::string content : {"depth", "range"}) {
    const std::vector<float> distances = npy_numbers<float>(files.at(content + ".npy"));
    CHECK((distances[0] == Approx(2) && distances[1] == Approx(4) && std::isinf(distances[2])));
    CHECK(numbers_in<float>(files.at(content + ".pfm").substr(12)) == distances);
  }
  CHECK(png("depth.png") == Bytes{2000 / 256, 2000 % 256, 4000 / 256, 4000 % 256, 0, 0});
  CHECK(png("depth_preview.png") == Bytes{255, 40, 0});
  CHECK(floats("normal.npy") == std::vector<float>{0, 0, 1, 0, 0, 1, 0, 0, 0});
  CHECK(png("normal.png") == Bytes{128, 128, 255, 128, 128, 255, 0, 0, 0});
  CHECK(png("mask.png") == Bytes{255, 255, 0});
  CHECK(ints("object_id.npy") == std::vector{1, 300, 0});
  CHECK(png("object_id.png") == Bytes{0, 1, 1, 44, 0, 0});
  CHECK(ints("face_id.npy") == std::vector{0, 0, -1});

  const nlohmann::json report = nlohmann::json::parse(files.at("report.json"));
  CHECK(report["warnings"].empty());
  CHECK(report["views"][0]["covered_pixels"].get<int>() == 2);
  CHECK(report["bounds"]["min"][0].get<double>() == Approx(-1.4));
  CHECK(report["rays"]["primary"].get<int>() == (scene["renderer"] == "raytrace" ? 3 : 0));
  CHECK(report["timings_ms"]["total"].get<double>() > 0);
}

TEST_CASE("a transparent background is alpha in a PNG, and a warning for a JPEG") {
  nlohmann::json scene = three_pixels(2, 4, {"color.png", "color.jpg"});
  scene["background"] = "transparent";
  const Results results = run(scene.dump());
  const DecodedPng png = decode_png(results.files.at("color.png"));
  CHECK(std::tuple(png.color_type, png.bytes[3], png.bytes[11]) == std::tuple(6, 255, 0));
  CHECK(results.report.warnings.at(0).contains("JPEG"));
}

TEST_CASE("a depth that does not fit is an error that names a scale, unless one was given") {
  CHECK(depth_levels(three_pixels(0.0016, 65.5, {"depth.png"})) == std::vector{2, 65500, 0});

  nlohmann::json far = three_pixels(2, 700, {"depth.png"});
  CHECK(error_in_run(read(far.dump())).contains(R"(set "depth_scale" to 10,)"));
  far["depth_scale"] = 10;
  CHECK(depth_levels(far) == std::vector{20, 7000, 0});
  far["depth_scale"] = 1000;
  CHECK(depth_levels(far) == std::vector{2000, 65535, 0});
  far["depth_scale"] = 0.01;
  CHECK(depth_levels(far) == std::vector{1, 7, 0});

  const nlohmann::json tiny = three_pixels(0.0002, 0.003, {"depth.png"});
  CHECK(error_in_run(read(tiny.dump())).contains("to 10000000,"));
}

TEST_CASE("an id that does not fit object_id.png is refused before the render") {
  check_mistake(R"({"outputs": ["object_id.png"], "objects": [{"type": "sphere", "id": 65536}]})",
                "/outputs", "object_id.npy");
}

TEST_CASE("views get numbered folders, and the report comes last") {
  const Job job = read(R"({"width": 8, "height": 8, "cameras": [{}, {"azimuth": 90}],
    "outputs": ["report.json", "mask.png", "color.png"], "objects": [{"type": "sphere"}]})");
  const std::vector<std::string> expected{"0000/mask.png", "0000/color.png", "0001/mask.png",
                                          "0001/color.png", "report.json"};
  CHECK(run(job).order == expected);
  CHECK(file_names(job) == expected);
}

TEST_CASE("each large view is handed over before the next is drawn") {
  const Job job = read(scene_with(R"("width": 2048, "height": 1024, "cameras": [{}, {}])"));
  Control control;
  std::vector<double> progress;
  run_job(job, control, [&](const auto&, const auto&) { progress.push_back(control.progress()); });
  CHECK(progress == std::vector<double>{0.5, 1});
}

TEST_CASE("small views that are drawn side by side give the files that each gives alone") {
  Job job = read(R"({"width": 24, "height": 16, "cameras": [{}],
    "objects": [{"type": "box", "min": [0, 0, 0], "max": [1, 2, 3]}],
    "outputs": ["depth.npy", "report.json", "color.png", "normal.png"]})");
  job.scene.renderer = GENERATE(Renderer::zbuffer, Renderer::raytrace);
  for (int view = 1; view < 70; ++view) job.scene.cameras.push_back({.azimuth = 5.0 * view});
  REQUIRE(estimate(job).views_at_once > 1);
  const Results together = run(job);
  REQUIRE(together.order == file_names(job));

  Job single = job;
  for (std::size_t view = 0; view < job.scene.cameras.size(); ++view) {
    single.scene.cameras = {job.scene.cameras[view]};
    const Results alone = run(single);
    for (std::size_t file = 0; file < 3; ++file) {
      CHECK((together.files.at(together.order[3 * view + file]) ==
             alone.files.at(alone.order[file])));
    }
  }
}

TEST_CASE("compressed files count against the limit as they are made") {
  const std::string scene = three_pixels(2, 4, {"color.png", "mask.png"}).dump();
  CHECK(error_in_run(read({.limits = {.output_bytes = 120}}, scene)).contains("limit of 120"));
}

TEST_CASE("an empty or black picture is explained") {
  const std::string at = R"("camera": {"position": [0, 0, 5], )";
  const auto [members, cause] = GENERATE_COPY(table<std::string, std::string>({
      {at + R"("look_at": [0, 0, 9]})", "behind the camera"},
      {at + R"("look_at": [5, 0, 2]})", "field of view"},
      {at + R"("far": 3})", R"(beyond "far")"},
      {at + R"("near": 7})", R"(closer than "near")"},
      {R"("camera": {"position": [0, 0, 5000]})", "smaller than a pixel"},
      {R"("camera": {"position": [0, 0, 0.5]}, "cull": "back")", R"("cull")"},
      {R"("ambient": 0, "lights": [])", "no light"},
      {R"("ambient": 0, "lights": [{"type": "point", "position": [0, 0, 0]}])", "inside"},
  }));
  const Report report =
      run(R"({"width": 16, "height": 16, "objects": [{"type": "sphere"}], )" + members + '}')
          .report;
  INFO(members);
  REQUIRE(report.warnings.size() == 1);
  INFO(report.warnings[0]);
  CHECK(report.warnings[0].contains(cause));
  CHECK(report.warnings[0].contains("[-1, -1, -1] to [1, 1, 1]"));
}

TEST_CASE("the estimate covers the files, and views add at most 32 MiB to its memory") {
  const std::string outputs = R"("outputs": ["color.npy", "normal.png", "face_id.npy"], )";
  const Job one = read(scene_with(outputs + R"("cameras": [{}])"));
  const Job two = read(scene_with(outputs + R"("cameras": [{}, {}])"));
  std::size_t made = 0;
  for (const auto& file : run(one).files) made += file.second.size();
  CHECK(made >= certain_output_bytes(one));
  CHECK(made <= estimate(one).output_bytes);
  Job many = one;
  many.scene.cameras.resize(1000);
  CHECK(estimate(many).peak_bytes <= estimate(one).peak_bytes + (std::uint64_t{32} << 20));
  CHECK(estimate(two).core_seconds > 1.9 * estimate(one).core_seconds);
}

TEST_CASE("the memory set aside for reading covers a scene of many short objects") {
  std::string objects = R"({"type":"sphere"})";
  for (int i = 0; i < 999; ++i) objects += R"(,{"type":"sphere"})";
  const std::string text = scene_of(objects);
  CHECK(bytes_to_read(SceneFormat::json, text) > bytes_held(read(text).scene.objects));
}

}  // namespace
}  // namespace lambert::test
