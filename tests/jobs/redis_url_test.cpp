#include <rapidcheck.h>

#include "server/base/packed_list.h"
#include "server/jobs/redis/url.h"
#include "tests/catch.h"

namespace lambert::testing {
namespace {

using server::redis::Url;

std::string url_and_login(std::string_view text) {
  try {
    const Url url = Url::parse(text);
    return url.text() + " " + url.user + " " + url.password;
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

TEST_CASE("a Redis URL is read as people type it") {
  const auto [typed, meant] = GENERATE(table<std::string, std::string>({
      {"redis://cache", "redis://cache:6379/0  "},
      {" REDIS://cache:7000/\r\n", "redis://cache:7000/0  "},
      {"valkey://10.0.0.1/12", "redis://10.0.0.1:6379/12  "},
      {"my_redis:6380", "redis://my_redis:6380/0  "},
      {"redis://[::1]", "redis://[::1]:6379/0  "},
      {"redis://:pw@[fe80::1%25eth0]:1/2", "redis://[fe80::1%eth0]:1/2  pw"},
      {"redis://pw@h", "redis://h:6379/0  pw"},
      {"redis://ann:@h", "redis://h:6379/0 ann "},
      {"redis://a%40b:p%3A%2f%25@h", "redis://h:6379/0 a@b p:/%"},
      {"redis://ann:p@s/s:w?r#d+=@h/3", "redis://h:6379/3 ann p@s/s:w?r#d+="},
      {"redis://:100%sure%@h", "redis://h:6379/0  100%sure%"},
  }));
  CHECK(url_and_login(typed) == meant);
}

TEST_CASE("a wrong Redis URL gets its cause, and is not repeated") {
  const auto [typed, cause] = GENERATE(table<std::string, std::string>({
      {"rediss://:secret@h", "TLS"},
      {"http://:secret@h", "must begin with redis://"},
      {"redis:/:secret@h", "must begin with redis://"},
      {"\"redis://:secret@h\"", "must begin with redis://"},
      {"redis://:secret", "needs a host"},
      {"redis://:secret@", "needs a host"},
      {"redis://ann:secret", "port"},
      {"redis://:secret@h:65536", "port"},
      {"redis://:secret@::1", "brackets"},
      {"redis://:secret@[::1", "brackets"},
      {"redis://h/secret", "database"},
      {"redis://h?password=a@secret", "no query"},
      {"redis://:secret@h?db=1", "no query"},
  }));
  const std::string said = url_and_login(typed);
  CAPTURE(typed, said);
  CHECK(said.contains(cause));
  CHECK(!said.contains("secret"));
}

TEST_CASE("any password comes through a URL, and any text is read or refused") {
  CHECK(rc::check([](const std::string& password, const std::string& junk) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string escaped;
    for (const unsigned char c : password) escaped += {'%', digits[c / 16], digits[c % 16]};
    RC_ASSERT(url_and_login("redis://u:" + escaped + "@h") == "redis://h:6379/0 u " + password);
    const std::string said = url_and_login("redis://" + junk);
    RC_ASSERT((said.starts_with("redis://") || said.starts_with("the Redis URL")));
  }));
}

TEST_CASE("packed lists come back as they were, and join") {
  using List = std::vector<std::string>;
  CHECK(rc::check([](List first, const List& second) {
    const std::string packed = server::pack_list(first) + server::pack_list(second);
    first.insert(first.end(), second.begin(), second.end());
    RC_ASSERT(server::unpack_list(packed) == first);
  }));
  for (const char* damaged : {"3:ab", "2", "x:", "-1:"}) CHECK_THROWS(server::unpack_list(damaged));
}

}  // namespace
}  // namespace lambert::testing
