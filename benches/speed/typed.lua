-- wrk script, started by wrk.py with one thread. It sends the messages of a file in turn, each from a new sender.
-- Each gets a number at its end, so that no cache of texts helps.
local flows, messages, sent = {}, {}, 0
-- Globals, so that done() can read them.
right, wrong, unsure, failed = 0, 0, 0, 0

function init(args)
  for line in io.lines(args[1]) do
    flows[#flows + 1], messages[#messages + 1] = line:match("(.*)\t(.*)")
  end
end

function request()
  sent = sent + 1
  local body = ('{"sender":"%d","message":"%s %d"}'):format(sent, messages[sent % #messages + 1], sent / #messages)
  return wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body)
end

function response(status, _, body)
  local sender = status == 200 and tonumber(body:match('"recipient_id"%s*:%s*"(%d+)"'))
  local flow = sender and body:match('"text"%s*:%s*"=([^"]*)"')
  if not sender then
    failed = failed + 1
  elseif not flow then
    unsure = unsure + 1
  elseif flow == flows[sender % #flows + 1] then
    right = right + 1
  else
    wrong = wrong + 1
  end
end

local worker
function setup(thread) worker = thread end

function done(summary, latency)
  local e = summary.errors
  print(("RESULT %d %d %d %d %f %f"):format(
    worker:get("right"), worker:get("wrong"), worker:get("unsure"),
    worker:get("failed") + e.connect + e.read + e.write + e.timeout,
    summary.duration / 1e6, latency:percentile(99) / 1e3))
end
