#include "tests/grading/classroom/trials.h"

#include <algorithm>
#include <mutex>
#include <sstream>

#include "grading/reference.h"
#include "tests/pictures/random_scene.h"

namespace lambert::classroom {
namespace {

using grading::Result;
using pictures::Dice;

/// Each precision with each way to make bytes, and each ray offset that courses teach.
std::vector<Student> right_students() {
  return {{{.ray_offset = 1e-6}, false},
          {{.ray_offset = 1e-3, .offset_along_ray = true}, true},
          {{.single_precision = true, .ray_offset = 1e-4}, true},
          {{.single_precision = true, .ray_offset = 1e-3}, false}};
}

Scene scene_of(const Plan& plan, std::uint32_t seed) {
  Scene scene =
      pictures::random_scene(seed, seed % 2 == 0 ? Renderer::zbuffer : Renderer::raytrace);
  scene.width = plan.width;
  scene.height = plan.height;
  return scene;
}

std::set<std::string> names_in(const grading::Diagnosis& diagnosis) {
  std::set<std::string> names;
  for (const grading::MistakeId id : diagnosis.mistakes) names.emplace(about(id).name);
  return names;
}

std::string joined(const std::set<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : "+") + name;
  return text;
}

bool is_named_first(const Result& result, const std::set<std::string>& truth) {
  return std::ranges::any_of(result.diagnosis, [&](const grading::Diagnosis& each) {
    return each.explains == result.diagnosis.front().explains && names_in(each) == truth;
  });
}

std::map<std::string, Drawing> junk_from(Drawing right, const Drawing& unrelated, Dice& dice) {
  std::map<std::string, Drawing> junk{
      {"black", right}, {"grey", right}, {"shifted", right}, {"noisy", right}};
  const int shift = 1 + dice.below(3);
  for (int y = 0; y < right.height; ++y) {
    for (int x = 0; x < right.width; ++x) {
      std::copy_n(right.at(std::max(x - shift, 0), y), 4, junk["shifted"].at(x, y));
      junk["black"].at(x, y)[3] = junk["grey"].at(x, y)[3] = 255;
      for (int c = 0; c < 3; ++c) {
        junk["black"].at(x, y)[c] = 0;
        junk["grey"].at(x, y)[c] = 128;
        junk["noisy"].at(x, y)[c] = std::clamp(right.at(x, y)[c] + dice.below(25) - 12, 0, 255);
      }
    }
  }
  junk["unrelated"] = unrelated;
  return junk;
}

class SceneTrial {
 public:
  SceneTrial(const Plan& plan, std::uint32_t seed, Rates& rates, std::mutex& counting)
      : plan_(plan),
        seed_(seed),
        rates_(rates),
        counting_(counting),
        dice_(seed),
        scene_(scene_of(plan, seed)),
        test_{.name = "trial", .answer = Job{.scene = scene_}},
        reference_(grading::Reference::of(test_, control_)) {}

  void run() {
    const std::vector<Student> students = right_students();
    std::vector<Drawing> rights;
    for (const Student& student : students) {
      const Result result = grade(rights.emplace_back(student.draw(scene_)));
      count(rates_.right_pass, result.pass, "student " + std::to_string(rights.size()), result);
    }
    const std::size_t chosen = seed_ / 2 % students.size();
    student_ = students[chosen];
    right_ = rights[chosen];

    const std::vector<std::string> names = mistakes_of(scene_.renderer);
    for (int i = 0; i < plan_.singles; ++i) {
      try_mistakes({names[(seed_ / 2 * plan_.singles + i) % names.size()]});
    }
    for (int i = 0; i < plan_.pairs; ++i) try_pair(names);
    Scene other = scene_of(plan_, seed_ + 1'000'000 - seed_ % 2);
    other.antialias = 1;
    for (const auto& [name, drawing] : junk_from(right_, Student().draw(other), dice_)) {
      if (!differ(drawing, right_)) continue;
      const Result result = grade(drawing);
      count(rates_.junk_unnamed, !result.pass && result.diagnosis.empty(), name, result);
    }
  }

 private:
  Result grade(const Drawing& drawing) const {
    return reference_->grade({File::owning("out.png", drawing.png())}, grading::Showing::nothing,
                             control_);
  }

  const Drawing& drawing_with(const std::set<std::string>& mistakes) {
    const auto [place, is_new] = drawings_.try_emplace(mistakes);
    student_.mistakes = mistakes;
    if (is_new) place->second = student_.draw(scene_);
    return place->second;
  }

  /// In more than twice as many pixels as the defaults can ever let through.
  bool differ(const Drawing& a, const Drawing& b) const {
    return pixels_apart(a, b) > plan_.width * plan_.height / 500;
  }

  void try_mistakes(const std::set<std::string>& mistakes) {
    const Drawing& drawing = drawing_with(mistakes);
    if (!differ(drawing, right_)) return;
    const Result result = grade(drawing);
    const bool named = is_named_first(result, mistakes);
    count(rates_.wrong_fail, !result.pass, joined(mistakes), result);
    count(mistakes.size() == 1 ? rates_.singles_named : rates_.pairs_named, named, joined(mistakes),
          result);
    if (mistakes.size() > 1) return;
    const std::scoped_lock lock(counting_);
    Tally& tally = rates_.by_mistake[*mistakes.begin()];
    ++tally.trials;
    tally.successes += named ? 1 : 0;
  }

  /// A pair counts only where each of its mistakes shows beside the other.
  void try_pair(const std::vector<std::string>& names) {
    const auto any = [&] { return names[dice_.below(static_cast<int>(names.size()))]; };
    const std::string first = any();
    const std::string second = any();
    const Drawing& both = drawing_with({first, second});
    if (differ(both, drawing_with({first})) && differ(both, drawing_with({second}))) {
      try_mistakes({first, second});
    }
  }

  void count(Tally& tally, bool success, const std::string& what, const Result& result) const {
    const std::scoped_lock lock(counting_);
    ++tally.trials;
    tally.successes += success ? 1 : 0;
    if (success) return;
    std::string miss = "scene " + std::to_string(seed_) + ", " + what + ": " + result.message;
    for (const grading::Diagnosis& each : result.diagnosis) {
      miss += ' ' + joined(names_in(each)) + ' ' + std::to_string(each.explains);
    }
    tally.misses.push_back(miss);
  }

  const Plan& plan_;
  std::uint32_t seed_;
  Rates& rates_;
  std::mutex& counting_;
  Control control_;
  Dice dice_;
  Scene scene_;
  grading::Test test_;
  std::unique_ptr<const grading::Reference> reference_;
  Student student_;
  Drawing right_;
  std::map<std::set<std::string>, Drawing> drawings_;
};

}  // namespace

Rates run_trials(const Plan& plan) {
  Rates rates;
  std::mutex counting;
  parallel_tasks(plan.scenes, Control(), [&](std::size_t i) {
    SceneTrial(plan, plan.first_seed + i, rates, counting).run();
  });
  return rates;
}

std::string Rates::table() const {
  std::ostringstream text;
  const auto add = [&](const std::string& name, const Tally& tally) {
    text << name << ": " << tally.successes << " of " << tally.trials << '\n';
    for (const std::string& miss : tally.misses) text << "    " << miss << '\n';
  };
  add("right programs that pass", right_pass);
  add("wrong programs that fail", wrong_fail);
  add("single mistakes named first", singles_named);
  add("pairs named first", pairs_named);
  add("junk that fails with no diagnosis", junk_unnamed);
  for (const auto& [name, tally] : by_mistake) add("  " + name, tally);
  return text.str();
}

}  // namespace lambert::classroom
