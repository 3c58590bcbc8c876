-- A bundle is a job's input, the outputs of one of its parts, or an asset. Large values are slow to
-- pass through Lua, so the program writes the pieces to a draft itself, and reads them itself.

--- What a job or an asset takes beside its files.
local overhead = 4096
--- A bundle up to this size may come along with its description, which saves a round trip.
local small_bundle = 16384

local function drop_draft(name) call('UNLINK', key('draft', name)) end
local function drop_bundle(name) call('UNLINK', key('bundle', name)) end

--- The pieces may have expired, or a full Redis may have refused some.
local function draft_is_whole()
  return call('HLEN', key('draft', args.draft)) == tonumber(args.pieces)
end

local function keep_draft()
  local bundle = key('bundle', args.draft)
  if tonumber(args.pieces) > 0 then
    call('RENAME', key('draft', args.draft), bundle)
    call('PERSIST', bundle)
  end
  call('HSET', bundle, 'files', args.files, 'size', args.size, 'pieces', args.pieces)
end

local function describe_bundle(name, with_pieces)
  local bundle = key('bundle', name)
  local files, size, piece_count = unpack(call('HMGET', bundle, 'files', 'size', 'pieces'))
  local pieces = {}
  if with_pieces and tonumber(size) <= small_bundle then
    for i = 1, tonumber(piece_count) do pieces[i] = call('HGET', bundle, i - 1) end
  end
  return as_list{key = bundle, files = files, pieces = pieces}
end

local function has_room(bytes) return total('bytes') + bytes <= tonumber(args.budget) end
