-- Jobs as their callers see them.

local function own_job()
  local job = load_job(args.id)
  return job and job.owner == args.owner and job
end

--- Beyond the budget, waiting callers' requests and answers may take this share of it.
local callers_share = 0.25

local function room_for_job() return args.size + args.output_bytes + overhead end

--- The job that this one repeats, or a refusal; or nothing, if it may come in.
function commands.admit_job()
  local earlier = args.idempotency_key ~= '' and
                  call('HGET', key('keys', args.owner), args.idempotency_key)
  if earlier then
    local job = load_job(earlier)
    return job.fingerprint == args.fingerprint and describe_job(job) or refuse('key reused')
  end
  if total(total_for(args, 'queued')) >= tonumber(args.queue_limit) then
    return refuse('queue full')
  end
  if args.caller and total('callers bytes') > args.budget * callers_share then
    return refuse('queue full')
  end
  if not args.caller and not has_room(room_for_job()) then return refuse('no room') end
  for id in words(args.assets) do
    if call('EXISTS', key('asset', args.owner, id)) == 0 then return refuse('asset gone', id) end
  end
end

function commands.submit()
  local answer = commands.admit_job() or not draft_is_whole() and refuse('draft lost')
  if answer then
    drop_draft(args.draft)
    return answer
  end
  keep_draft()
  local job = {id = args.id}
  update(job, {id = args.id, owner = args.owner, caller = args.caller, number = count('jobs', 1),
               status = 'queued', created = now, input = args.draft, assets = args.assets,
               warnings = args.warnings, idempotency_key = args.idempotency_key,
               fingerprint = args.fingerprint, memory = args.memory, terms = args.terms,
               time_limit = args.time_limit, output_limit = args.output_limit,
               parts = args.parts, done = 0, made = 0, spent = 0})
  tally(job, 1)
  set_charge(job, room_for_job())
  if job.caller then
    call('ZADD', key('callers'), now + job.caller, job.id)
  else
    call('ZADD', key('list', 'all', job.owner), job.number, job.id)
  end
  if job.idempotency_key ~= '' then
    call('HSET', key('keys', job.owner), job.idempotency_key, job.id)
  end
  for id in words(job.assets) do
    call('HINCRBY', key('named'), asset_of(job.owner, id), 1)
    call('SADD', key('needed', job.owner, id), job.id)
  end
  for part = 0, job.parts - 1 do enqueue(job, part, args.lane, rank.stored) end
  return describe_job(job)
end

--- A job's `caller` is how long it lasts without being looked at.
function commands.find_job()
  local job = own_job()
  if not job then return nil end
  if job.caller and call('ZSCORE', key('callers'), job.id) - now < job.caller * 0.8 then
    call('ZADD', key('callers'), now + job.caller, job.id)
  end
  return describe_job(job)
end

function commands.list_jobs()
  local ids = call('ZREVRANGEBYSCORE', key('list', args.status, args.owner), args.cursor, '-inf',
                   'LIMIT', 0, args.limit + 1)
  local page = {jobs = {}}
  for i, id in ipairs(ids) do
    local job = load_job(id)
    if i > tonumber(args.limit) then
      page.next = job.number
    else
      page.jobs[i] = describe_job(job)
    end
  end
  return as_list(page)
end

function commands.open_outputs()
  local job = own_job()
  local bundles = job and job.status == 'succeeded' and outputs_of(job) or {}
  for i, name in ipairs(bundles) do bundles[i] = describe_bundle(name, #bundles == 1) end
  return bundles
end

function commands.find_preview() return own_job() and call('GET', key('preview', args.id)) end

function commands.cancel_job()
  local job = own_job()
  if not job then return nil end
  if is_unfinished(job) then end_job(job, 'cancelled') end
  return describe_job(job)
end

function commands.remove_job()
  local job = own_job()
  if job then remove_job(job) end
  return job and 1
end

--- Removes a batch of the jobs that an index has before that time, and counts them.
local function remove_before(index, time)
  local ids = call('ZRANGEBYSCORE', key(index), '-inf', '(' .. time, 'LIMIT', 0, 200)
  for _, id in ipairs(ids) do remove_job(load_job(id)) end
  return #ids
end

function commands.expire_jobs() return remove_before('ended', args.before) end
