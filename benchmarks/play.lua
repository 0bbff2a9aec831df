-- For wrk, with one connection to a thread. Each plays its own game: random legal squares until
-- the round ends, then a restart. The arguments are pairs of an Authorization value and a game id.
-- If SEND_KEYS is set in the environment, each request has a new Idempotency-Key.

local threads = {}

function setup(thread)
  table.insert(threads, thread)
  thread:set("seat", #threads)
end

function init(args)
  wrk.headers["Authorization"] = args[2 * seat - 1]
  wrk.headers["Content-Type"] = "application/json"
  game = "/api/v1/games/" .. args[2 * seat]
  moves, version, legal = 0, 0, { 0, 1, 2, 3, 4, 5, 6, 7, 8 }
  sends_keys, requests = os.getenv("SEND_KEYS"), 0
  math.randomseed(seat)
end

function request()
  requests = requests + 1
  if sends_keys then wrk.headers["Idempotency-Key"] = tostring(requests) end
  if #legal == 0 then
    return wrk.format("POST", game .. "/restart", nil, '{"version":' .. version .. "}")
  end
  local square = legal[math.random(#legal)]
  return wrk.format("POST", game .. "/moves", nil, '{"square":' .. square .. ',"version":' .. version .. "}")
end

function response(status, headers, body)
  if status ~= 200 then return end
  if #legal > 0 then moves = moves + 1 end
  version, legal = body:match('"version":(%d+)'), {}
  for square in body:match('"legal_squares":(%b[])'):gmatch("%d") do table.insert(legal, square) end
end

function done(summary, latency)
  local moves, failed = 0, summary.errors
  for _, thread in ipairs(threads) do moves = moves + thread:get("moves") end
  print(
    moves / summary.duration * 1e6,
    latency:percentile(50) / 1000,
    latency:percentile(99) / 1000,
    failed.connect + failed.read + failed.write + failed.status + failed.timeout
  )
end
