#include "server/base/failure.h"

#include <cerrno>
#include <new>
#include <system_error>

#include "renderer/base/control.h"

namespace lambert::server {
namespace {

Fault fault_of(InputError::Kind kind) {
  if (kind == InputError::Kind::unreadable) return Fault::bad_request;
  return kind == InputError::Kind::too_large ? Fault::too_large : Fault::wrong_scene;
}

Failure internal_failure(const std::string& cause) {
  return {Fault::internal, "the server failed; its log has the cause", {}, cause};
}

}  // namespace

Failure failure_of(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Refusal& refusal) {
    return {refusal.fault(), refusal.what(), {}, refusal.cause()};
  } catch (const InputError& wrong) {
    return {fault_of(wrong.kind()), wrong.what(), wrong.mistakes()};
  } catch (const Stopped& stopped) {
    const bool cancelled = stopped.reason() == Stopped::Reason::cancelled;
    return {cancelled ? Fault::caller_left : Fault::timed_out, stopped.what()};
  } catch (const std::bad_alloc&) {
    return {Fault::too_large, "the job needs more memory than the server can get"};
  } catch (const std::system_error& system) {
    const int code = system.code().value();
    if (code == ENOSPC || code == EDQUOT) return {Fault::store_full, "the disk is full"};
    return internal_failure(system.what());
  } catch (const std::exception& other) {
    return internal_failure(other.what());
  } catch (...) {
    return internal_failure("an unknown exception");
  }
}

}  // namespace lambert::server
