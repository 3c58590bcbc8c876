-- A job has one part or several, and each unfinished part is an entry of a stream. A worker holds a
-- part while the entry is pending under that claim's own consumer name, and the entry's idle time
-- is the age of its lease.

local group = 'workers'

--- Lower ranks go first. Within a rank each owner has a stream, and the streams take turns.
local rank = {caller = 0, resumed = 1, stored = 2}
local turns_in_a_rank = 2 ^ 48

local function next_turn(its_rank) return whole(its_rank * turns_in_a_rank + count('turn', 1)) end

local function enqueue(job, part, lane, its_rank)
  if job.caller then its_rank = rank.caller end
  local queue = key('queue', lane, its_rank, job.owner)
  if call('SADD', key('queues'), queue) == 1 then
    call('XGROUP', 'CREATE', queue, group, '0', 'MKSTREAM')
  end
  local entry = call('XADD', queue, '*', 'job', job.id, 'part', part)
  call('HSET', key('entries', job.id), part, entry .. ' ' .. lane .. ' ' .. queue)
  call('ZADD', key('turns', lane), 'NX', next_turn(its_rank), queue)
  count('backlog', 1)
  if call('RPUSH', key('bell', lane), '') > 1000 then call('LPOP', key('bell', lane)) end
end

--- Gives the next part of a lane to `holder`, and returns its `job` and `part`.
local function deliver(lane, holder)
  local turns = key('turns', lane)
  while true do
    local queue, turn = unpack(call('ZRANGE', turns, 0, 0, 'WITHSCORES'))
    if not queue then
      call('DEL', key('bell', lane))
      return nil
    end
    local read = call('EXISTS', queue) == 1 and
                 call('XREADGROUP', 'GROUP', group, holder, 'COUNT', 1, 'STREAMS', queue, '>')
    if read then
      call('ZADD', turns, next_turn(math.floor(turn / turns_in_a_rank)), queue)
      return by_name(read[1][2][1][2])
    end
    -- Even a read that finds nothing makes its consumer.
    if call('EXISTS', queue) == 1 then call('XGROUP', 'DELCONSUMER', queue, group, holder) end
    call('ZREM', turns, queue)
  end
end

--- An unfinished part's `entry`, `lane`, `queue` and, unless it waits, `holder`.
local function place_of(id, part)
  local text = call('HGET', key('entries', id), part)
  if not text then return nil end
  local entry, lane, queue = string.match(text, '(%S+) (%S+) (.*)')
  local pending = call('XPENDING', queue, group, entry, entry, 1)[1]
  return {entry = entry, lane = lane, queue = queue, holder = pending and pending[2]}
end

local function renew_lease(place)
  call('XCLAIM', place.queue, group, place.holder, 0, place.entry, 'JUSTID')
end

local function dequeue(id, part, place)
  if call('XLEN', place.queue) == 1 then
    call('DEL', place.queue)
    call('SREM', key('queues'), place.queue)
  else
    call('XACK', place.queue, group, place.entry)
    call('XDEL', place.queue, place.entry)
    -- A consumer holds one entry in its life, so none is lost with it.
    if place.holder then call('XGROUP', 'DELCONSUMER', place.queue, group, place.holder) end
  end
  if place.holder then drop_draft(place.holder) end
  call('HDEL', key('entries', id), part)
  count('backlog', -1)
end

--- The `job` and `part` of entries whose lease is at least that old.
local function lapsed_parts(age)
  local parts = {}
  for _, queue in ipairs(call('SMEMBERS', key('queues'))) do
    for _, pending in ipairs(call('XPENDING', queue, group, 'IDLE', age, '-', '+', 200)) do
      parts[#parts + 1] = by_name(call('XRANGE', queue, pending[1], pending[1])[1][2])
    end
  end
  return parts
end
