function on_start()
  bottom = self.position
end

-- It waits a while at each end.
function on_update()
  local swing = -1.4 * math.cos(2 * math.pi * scene.time() / values.period)
  self.position = bottom + vec(0, values.rise * (0.5 + 0.5 * math.max(-1, math.min(swing, 1))), 0)
end
