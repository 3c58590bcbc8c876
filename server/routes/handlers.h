#pragma once

#include "server/routes/router.h"

namespace lambert::server {

HttpResponse post_render(const Call& call);
HttpResponse post_validate(const Call& call);

HttpResponse post_compare(const Call& call);
HttpResponse post_grade(const Call& call);
HttpResponse post_explain(const Call& call);

HttpResponse post_job(const Call& call);
HttpResponse get_jobs(const Call& call);
HttpResponse get_job(const Call& call);
HttpResponse get_job_output(const Call& call);
HttpResponse get_job_outputs(const Call& call);
HttpResponse get_job_preview(const Call& call);
HttpResponse post_job_cancel(const Call& call);
HttpResponse delete_job(const Call& call);

HttpResponse post_asset(const Call& call);
HttpResponse get_asset(const Call& call);
HttpResponse delete_asset(const Call& call);

HttpResponse get_front_page(const Call& call);
HttpResponse get_web_file(const Call& call);

HttpResponse get_health(const Call& call);
HttpResponse get_readiness(const Call& call);
HttpResponse get_metrics(const Call& call);
HttpResponse get_limits(const Call& call);
HttpResponse get_schema(const Call& call);
HttpResponse get_openapi(const Call& call);

}  // namespace lambert::server
