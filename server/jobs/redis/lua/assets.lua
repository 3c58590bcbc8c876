-- Uploaded files. Here an asset goes by OWNER:ID.

local function asset_of(owner, id) return owner .. ':' .. id end

local function drop_asset(asset)
  local bundle, charge = unpack(call('HMGET', key('asset', asset), 'bundle', 'charge'))
  if not bundle then return 0 end
  drop_bundle(bundle)
  count('bytes', -charge)
  call('DEL', key('asset', asset))
  call('ZREM', key('assets'), asset)
  return 1
end

function commands.admit_asset()
  local replaced = call('HGET', key('asset', asset_of(args.owner, args.id)), 'charge') or 0
  if not has_room(args.size + overhead - replaced) then return refuse('no room') end
end

function commands.put_asset()
  local refusal = commands.admit_asset() or not draft_is_whole() and refuse('draft lost')
  if refusal then
    drop_draft(args.draft)
    return refusal
  end
  local asset = asset_of(args.owner, args.id)
  local charge = whole(args.size + overhead)
  drop_asset(asset)
  keep_draft()
  count('bytes', charge)
  call('HSET', key('asset', asset), 'bundle', args.draft, 'charge', charge, 'step', args.step)
  call('ZADD', key('assets'), now, asset)
end

function commands.open_asset()
  local asset = asset_of(args.owner, args.id)
  local bundle, step = unpack(call('HMGET', key('asset', asset), 'bundle', 'step'))
  if not bundle then return {} end
  if now - call('ZSCORE', key('assets'), asset) >= tonumber(step) then
    call('ZADD', key('assets'), now, asset)
  end
  return {describe_bundle(bundle)}
end

function commands.remove_asset()
  local asset = asset_of(args.owner, args.id)
  local job = call('SRANDMEMBER', key('needed', asset))
  if job then return refuse('in use', job) end
  return as_list{removed = drop_asset(asset)}
end

--- Looks at a batch, after the `kept` that earlier batches have passed over.
function commands.expire_assets()
  local kept = tonumber(args.kept)
  local batch = call('ZRANGEBYSCORE', key('assets'), '-inf', '(' .. args.before, 'LIMIT', kept, 200)
  for _, asset in ipairs(batch) do
    if call('HEXISTS', key('named'), asset) == 1 then kept = kept + 1 else drop_asset(asset) end
  end
  return as_list{seen = #batch, kept = kept}
end
