-- The steps in a job's life, each of which keeps the lists and the totals in line with its record.

local function load_job(id)
  local job = by_name(call('HGETALL', key('job', id)))
  return job.id and job
end

local function update(job, fields)
  for name, value in pairs(fields) do
    job[name] = type(value) == 'number' and whole(value) or value
    fields[name] = job[name]
  end
  call('HSET', key('job', job.id), unpack(as_list(fields)))
end

local function is_unfinished(job) return job.status == 'queued' or job.status == 'running' end

--- Waiting callers are counted apart, so that a full queue or store does not turn them away.
local function total_for(job, name) return job.caller and 'callers ' .. name or name end

--- Enters a job under its status, or with a `change` of -1 takes it out. A waiting caller's job is
--- in no list.
local function tally(job, change)
  if job.status == 'queued' then count(total_for(job, 'queued'), change) end
  if job.caller then return end
  local list = key('list', job.status, job.owner)
  if change > 0 then call('ZADD', list, job.number, job.id) else call('ZREM', list, job.id) end
end

local function set_status(job, status)
  tally(job, -1)
  update(job, {status = status})
  tally(job, 1)
end

local function set_charge(job, bytes)
  count(total_for(job, 'bytes'), bytes - (job.charge or 0))
  update(job, {charge = bytes})
end

--- The names of the bundles that its parts have made, in order.
local function outputs_of(job)
  local bundles = {}
  for part = 0, tonumber(job.parts) do bundles[#bundles + 1] = job['output ' .. part] end
  return bundles
end

local function drop_outputs(job)
  for _, bundle in ipairs(outputs_of(job)) do drop_bundle(bundle) end
end

local function end_job(job, status)
  for _, part in ipairs(call('HKEYS', key('entries', job.id))) do
    dequeue(job.id, part, place_of(job.id, part))
  end
  call('UNLINK', key('running', job.id), key('notes', job.id), key('crashes', job.id),
       key('victims', job.id), key('preview', job.id), key('bundle', job.input))
  for asset in words(job.assets) do call('SREM', key('needed', job.owner, asset), job.id) end
  if status ~= 'succeeded' then drop_outputs(job) end
  set_charge(job, overhead + (status == 'succeeded' and job.made or 0))
  set_status(job, status)
  update(job, {finished = now})
  if not job.caller then call('ZADD', key('ended'), now, job.id) end
  -- A user of Redis may lack the right to channels. Those who wait also look by themselves.
  redis.pcall('PUBLISH', key('ended'), job.id)
end

local function fail_job(job)
  update(job, {fault = args.fault, detail = args.detail})
  end_job(job, 'failed')
end

local function remove_job(job)
  if is_unfinished(job) then end_job(job, 'cancelled') end
  drop_outputs(job)
  set_charge(job, 0)
  tally(job, -1)
  for id in words(job.assets) do
    local asset = asset_of(job.owner, id)
    if call('HINCRBY', key('named'), asset, -1) == 0 then call('HDEL', key('named'), asset) end
  end
  if job.idempotency_key ~= '' then call('HDEL', key('keys', job.owner), job.idempotency_key) end
  call('ZREM', key('list', 'all', job.owner), job.id)
  call('ZREM', key(job.caller and 'callers' or 'ended'), job.id)
  call('DEL', key('job', job.id))
end

local function progress_of(job)
  if job.status ~= 'running' then return job.status == 'succeeded' and 1 or 0 end
  local parts = tonumber(job.done)
  for _, share in ipairs(call('HVALS', key('running', job.id))) do parts = parts + share end
  return math.min(1, parts / job.parts)
end

local function describe_job(job)
  local files = {}
  if job.status == 'succeeded' then
    for i, name in ipairs(outputs_of(job)) do
      files[i] = call('HGET', key('bundle', name), 'files')
    end
  end
  return as_list{id = job.id, status = job.status, progress = tostring(progress_of(job)),
                 created = job.created, started = job.started, finished = job.finished,
                 warnings = job.warnings, fault = job.fault, detail = job.detail,
                 files = table.concat(files)}
end
