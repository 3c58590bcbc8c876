#include "server/routes/handing_on.h"

#include <algorithm>

#include "server/base/packed_list.h"
#include "server/http/problem.h"
#include "server/service.h"

namespace lambert::server {
namespace {

/// However short the time limit, a request waits this long for a worker to take it.
constexpr Seconds least_wait_for_a_worker{60};

/// The first file of a request or of an answer: a few words, and then its query or its headers.
struct Head {
  static Head from(const StoredFile& file, std::size_t word_count) {
    Head head{unpack_list(file.read()), {}};
    for (std::size_t i = word_count; i + 1 < head.words.size(); i += 2) {
      head.fields.emplace_back(head.words[i], head.words[i + 1]);
    }
    head.words.resize(word_count);
    return head;
  }

  std::string packed() const {
    std::string text = pack_list(words);
    for (const auto& [name, value] : fields) text += pack_list({name, value});
    return text;
  }

  std::vector<std::string> words;
  Fields fields;
};

/// A request in the store, from which it is removed when this is destroyed.
class Errand {
 public:
  Errand(const Call& call, const Route& route) : call_(call), id_(submit(call, route)) {
    ++call.service.errands;
  }
  Errand(const Errand&) = delete;
  Errand& operator=(const Errand&) = delete;

  ~Errand() {
    --call_.service.errands;
    try {
      call_.service.store->remove_job(call_.owner, id_);
    } catch (const std::exception&) {
      return;  // The store forgets it by itself, once nobody asks after it.
    }
  }

  /// Returns once it has succeeded, and otherwise throws Refusal.
  void await() const {
    const Service& service = call_.service;
    const auto is_wanted = [&] { return call_.may_wait_on(); };
    const Seconds patience = std::max(service.terms().time_limit, least_wait_for_a_worker);
    while (true) {
      const auto job = service.store->find_job(call_.owner, id_, patience, is_wanted);
      if (!job) throw Refusal(Fault::unavailable, "the job store has lost the request");
      if (job->status == JobStatus::succeeded) return;
      if (job->failure) throw Refusal(job->failure->fault, job->failure->detail);
      if (call_.request.caller_has_left()) throw Refusal(Fault::caller_left, "the caller left");
      if (service.stage == Service::Stage::stopped) throw server_is_stopping();
      if (job->status == JobStatus::queued) {
        throw Refusal(Fault::unavailable, "no worker has taken the request; is one running?");
      }
    }
  }

  /// Takes all of it out of the store, so that a slow reader keeps nothing there.
  HttpResponse collect() const {
    Store& store = *call_.service.store;
    const std::vector<StoredFile> files = store.open_outputs(call_.owner, id_, {});
    if (files.empty()) throw Refusal(Fault::unavailable, "the job store has lost the answer");
    const Head head = Head::from(files.front(), 2);

    const auto spool = std::make_shared<Spool>(call_.service.transfers);
    std::size_t pieces = 0;
    for (const StoredFile& file : std::span(files).subspan(1)) {
      file.copy_to([&](std::string_view piece) {
        spool->append(std::string(piece));
        if (++pieces % 16 == 0) store.find_job(call_.owner, id_);  // It is still wanted.
      });
    }
    return {.status = std::stoi(head.words[0]),
            .content_type = head.words[1],
            .headers = head.fields,
            .stream = [spool](const ByteSink& sink) { spool->copy_to(sink); },
            .stream_size = spool->size()};
  }

 private:
  static std::string submit(const Call& call, const Route& route) {
    const Body body = call.read_body();
    const std::string head = Head{{std::string(route.pattern), body.is_form ? "form" : "",
                                   call.request.header("Accept").value_or("*/*")},
                                  call.request.query}
                                 .packed();
    std::vector<std::string> names;
    names.reserve(body.parts.size());
    std::vector<FileView> input{{"request", head}};
    for (const Body::Part& part : body.parts) {
      input.push_back({names.emplace_back(pack_list({part.field, part.file_name})), part.bytes});
    }
    return call.service.store
        ->submit({.owner = call.owner,
                  .input = input,
                  .needs = {Lane::quick, size_of(input)},
                  .caller_waits = true,
                  .terms = call.service.terms()})
        .id;
  }

  const Call& call_;
  const std::string id_;
};

HttpResponse answer_stored_request(Service& service, const Assignment& job,
                                   const std::vector<StoredFile>& input, Slot& slot) {
  const Head head = Head::from(input.front(), 3);
  HttpRequest request;
  request.query = head.fields;
  request.headers = {{"Accept", head.words[2]}};
  request.read_body = [&] {
    Body body{head.words[1] == "form", {}, Reservation(service.transfers.memory)};
    for (const StoredFile& file : std::span(input).subspan(1)) {
      const std::vector<std::string> names = unpack_list(file.name);
      body.parts.push_back({names.at(0), names.at(1), file.read()});
    }
    return body;
  };
  const auto route = std::ranges::find(all_routes(), head.words[0], &Route::pattern);
  if (route == all_routes().end()) throw std::runtime_error("a newer server handed on a request");
  try {
    return route->answer(
        {service, request, job.owner, {}, job.terms.value_or(Terms()).limits, &slot});
  } catch (const InputError&) {  // A store would not keep its list of mistakes.
    return problem_response(failure_of(std::current_exception()));
  }
}

}  // namespace

HttpResponse hand_on(const Call& call, const Route& route) {
  const Errand errand(call, route);
  errand.await();
  return errand.collect();
}

void answer_handed_on(Service& service, Claim& claim, const std::vector<StoredFile>& input,
                      Slot& slot) {
  const HttpResponse answer = answer_stored_request(service, claim.job(), input, slot);
  const Head head{{std::to_string(answer.status), answer.content_type}, answer.headers};
  claim.add_output("head", head.packed());
  const auto add_piece = [&](std::string_view piece) { claim.add_output("piece", piece); };
  answer.stream ? answer.stream(add_piece) : add_piece(answer.body);
}

}  // namespace lambert::server
