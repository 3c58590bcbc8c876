// A URL is refused, or its address reads back the same from the form that the log shows.

#include <cstdlib>
#include <stdexcept>

#include "server/jobs/redis/url.h"
#include "tests/fuzz/fuzz.h"

namespace lambert {

void fuzz(std::string_view bytes) {
  using server::redis::Url;
  Url url;
  try {
    url = Url::parse(bytes);
  } catch (const std::invalid_argument&) {
    return;
  }
  if (url.host.contains('%')) return;  // An IPv6 zone is shown decoded.
  if (Url::parse(url.text()).text() != url.text()) std::abort();
}

}  // namespace lambert
