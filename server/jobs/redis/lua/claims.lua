-- Jobs as workers see them. A claim's `holder` is WORKER-NUMBER, and names its consumer and the
-- draft of its outputs. Each step first checks that the claim still holds the part, so a worker
-- that stalled past its lease can change nothing.

local function held_part()
  local place = place_of(args.id, args.part)
  if place and place.holder == args.holder then return load_job(args.id), place end
  drop_draft(args.holder)
end

--- After the parts of a job that has several comes a closing one, which joins their notes.
local function is_closing(job, part) return job.parts ~= '1' and part == job.parts end

--- Workers watch the time of each part. For a job of several, this adds up the time during which
--- any of them is at work. Steps are short, so a long one is an outage, and is not counted whole.
local function is_out_of_time(job)
  if job.parts == '1' then return false end
  update(job, {spent = job.spent + math.min(now - job.ticked, 1000), ticked = now})
  return tonumber(job.spent) > tonumber(job.time_limit)
end

local function let_go(job, part, place)
  dequeue(job.id, part, place)
  call('HDEL', key('running', job.id), part)
end

local function give_back(job, part, place, lane)
  let_go(job, part, place)
  enqueue(job, part, lane, lane == place.lane and rank.resumed or rank.stored)
  if job.status == 'running' and job.done == '0' and call('HLEN', key('running', job.id)) == 0 then
    set_status(job, 'queued')
    call('HDEL', key('job', job.id), 'started')
    call('UNLINK', key('preview', job.id))
  end
end

function commands.claim()
  local entry = deliver(args.lane, args.holder)
  if not entry then return nil end
  local job = load_job(entry.job)
  return as_list{id = job.id, owner = job.owner, part = entry.part, parts = job.parts,
                 memory = is_closing(job, entry.part) and 0 or job.memory, terms = job.terms,
                 caller = job.caller}
end

function commands.start()
  local job, place = held_part()
  if not job then return nil end
  renew_lease(place)
  drop_draft(args.holder)
  if job.status == 'queued' then
    set_status(job, 'running')
    update(job, {started = now})
  end
  if call('HLEN', key('running', job.id)) == 0 then update(job, {ticked = now}) end
  call('HSET', key('running', job.id), args.part, 0)
  if not is_closing(job, args.part) then
    return as_list{input = {describe_bundle(job.input, true)}}
  end
  local notes = {}
  for part = 0, job.parts - 1 do notes[part + 1] = call('HGET', key('notes', job.id), part) end
  return as_list{notes = table.concat(notes)}
end

function commands.renew()
  local job, place = held_part()
  if not job then return nil end
  renew_lease(place)
  if call('HEXISTS', key('running', job.id), args.part) == 1 then
    call('HSET', key('running', job.id), args.part, args.progress)
    if is_out_of_time(job) then return refuse('out of time') end
  end
  return {}
end

function commands.show_preview()
  if held_part() then call('SET', key('preview', args.id), args.png) end
end

--- Answers with `ended` if that was the job's last part.
function commands.succeed()
  local job, place = held_part()
  if not job then return nil end
  if not draft_is_whole() then return refuse('draft lost') end
  if job.parts ~= '1' then
    if job.made + args.size > tonumber(job.output_limit) then return refuse('too much output') end
    if is_out_of_time(job) then return refuse('out of time') end
  end
  keep_draft()
  update(job, {['output ' .. args.part] = args.draft, made = job.made + args.size,
               done = job.done + 1})
  if job.parts == '1' or is_closing(job, args.part) then
    update(job, {warnings = args.notes})
    end_job(job, 'succeeded')
    return as_list{ended = 1}
  end
  let_go(job, args.part, place)
  call('HSET', key('notes', job.id), args.part, args.notes)
  if job.done == job.parts then enqueue(job, job.parts, 'quick', rank.resumed) end
  return {}
end

function commands.fail()
  local job = held_part()
  if job then fail_job(job) end
  return job and as_list{ended = 1}
end

function commands.requeue()
  local job, place = held_part()
  if not job then return nil end
  if not is_closing(job, args.part) then update(job, {memory = args.memory}) end
  give_back(job, args.part, place, args.lane)
end

--- A job is to blame if one part was running in too many crashes, or if too many workers died with
--- it and no part has ever ended well. A large job may outlive any number of unlucky machines.
local function is_to_blame(job, part, holder)
  if call('HEXISTS', key('running', job.id), part) == 0 then return false end
  local allowed = tonumber(args.crashes_allowed)
  call('HINCRBY', key('victims', job.id), string.match(holder, '^[^-]*'), 1)
  return call('HINCRBY', key('crashes', job.id), part, 1) >= allowed or
         job.done == '0' and call('HLEN', key('victims', job.id)) >= allowed
end

--- Takes back the parts whose lease has run out, and forgets callers whose server has gone.
function commands.reclaim()
  local outcomes = {}
  for _, lapsed in ipairs(lapsed_parts(args.lease)) do
    local place = place_of(lapsed.job, lapsed.part)
    if place then  -- Unless another of its parts has just failed the job.
      local job = load_job(lapsed.job)
      if is_to_blame(job, lapsed.part, place.holder) then
        fail_job(job)
      else
        give_back(job, lapsed.part, place, place.lane)
      end
      outcomes[#outcomes + 1] = as_list{id = job.id, status = job.status}
    end
  end
  remove_before('callers', whole(now))
  return outcomes
end

--- Every process calls this ten times a lease, and it reclaims when that is due. If nobody has
--- called for long, Redis itself was away and no lease could be renewed, so living workers get a
--- moment to do that.
function commands.sweep()
  if call('EXISTS', key('queues'), key('callers')) == 0 then return nil end
  local late = now - total('sweep due')
  if late < 0 then return nil end
  local was_away = late > args.lease / 2
  call('HSET', key('totals'), 'sweep due', whole(now + args.lease / (was_away and 3 or 20)))
  return not was_away and commands.reclaim()
end
