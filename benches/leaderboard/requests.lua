-- Makes wrk send prepared requests, each preceded in its file by its length and a line break.
-- Arguments: the file, and "once" or "repeat".

local requests, sent, once = {}, 0, false

function init(arguments)
  local file = assert(io.open(arguments[1], "rb"))
  for length in function() return file:read("*l") end do
    requests[#requests + 1] = file:read(tonumber(length))
  end
  once = arguments[2] == "once"
end

function request()
  if once and sent == #requests then
    io.stderr:write("wrk has used up its requests\n")
    os.exit(1)
  end
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    '{"requests": %d, "seconds": %f, "errors": %d, "median_ms": %f, "p99_ms": %f, "max_ms": %f}\n',
    summary.requests, summary.duration / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    latency:percentile(50) / 1e3, latency:percentile(99) / 1e3, latency.max / 1e3))
end
