-- The files of this folder are joined into one script, which Redis runs whole or not at all. A call
-- names one of `commands`, and gives it `args` as pairs of a name and a value.
--
-- Every key begins with `lambert:`. Text that a user chose comes only at a key's end.
--
--   totals                     hash    counters, and the format's version
--   job:ID                     hash    a job's record
--   entries:ID                 hash    each unfinished part's place in a queue
--   running:ID                 hash    each running part's progress
--   notes:ID                   hash    what each finished part left for the closing one
--   crashes:ID, victims:ID     hash    crashes by part, and by worker
--   preview:ID                 string  the picture so far
--   list:STATUS:OWNER          zset    job ids by number, also under the status `all`
--   keys:OWNER                 hash    from idempotency key to job id
--   ended                      zset    job ids by the time that they ended
--   callers                    zset    ids of jobs by when their waiting caller counts as gone
--   queue:LANE:RANK:OWNER      stream  parts that wait, or that a worker holds
--   queues                     set     the streams that exist
--   turns:LANE                 zset    the streams that may have a waiting part, the next first
--   bell:LANE                  list    idle workers block on it
--   draft:NAME, bundle:NAME    hash    files in numbered pieces: being written, and kept
--   asset:OWNER:ID             hash    an asset's bundle
--   assets                     zset    OWNER:ID by last use
--   named                      hash    from OWNER:ID to the number of jobs that name it
--   needed:OWNER:ID            set     those of them that are unfinished

local call = redis.call
local commands = {}

local function key(...) return 'lambert:' .. table.concat({...}, ':') end

--- From a list of names and values to a table.
local function by_name(list, first)
  local result = {}
  for i = first or 1, #list, 2 do result[list[i]] = list[i + 1] end
  return result
end

--- And back.
local function as_list(fields)
  local list = {}
  for name, value in pairs(fields) do
    list[#list + 1] = name
    list[#list + 1] = value
  end
  return list
end

local function words(text) return string.gmatch(text or '', '%S+') end

--- Some versions of Redis would write a round number with an exponent.
local function whole(number) return string.format('%d', number) end

local function total(name) return tonumber(call('HGET', key('totals'), name)) or 0 end
local function count(name, change) return call('HINCRBY', key('totals'), name, whole(change)) end

local function refuse(reason, detail) return as_list{refused = reason, detail = detail or ''} end

local args = by_name(ARGV, 2)

--- In milliseconds. Redis's is the one clock that all machines share.
local clock = call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

function commands.format()
  call('HSETNX', key('totals'), 'format', args.version)
  return total('format')
end

function commands.usage()
  return as_list{queued = total('queued'), bytes = total('bytes'), backlog = total('backlog')}
end
