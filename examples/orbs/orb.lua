function on_update()
  if taken_at and scene.time() > taken_at + 1.5 then return self:destroy() end
  if not taken_at then self:find("glow").position = vec(0, 0.1 * math.sin(3 * scene.time() + self.position.x), 0) end
end

-- It bursts, and stays for as long as the sparks do.
function on_contact(other)
  if other.name ~= "player" then return end
  taken_at = scene.time()
  self:find("glow"):destroy()
  self.collider, self.sound = nil, nil
  self.emitter = {
    start = taken_at, rate = 0, burst = 70, spread = 180, speed = {1.5, 4.5}, lifetime = {0.5, 1.2}, drag = 2,
    force = {0, -3, 0}, sizes = {0.18, 0.03}, colors = {{3, 2, 0.6, 1}, {2, 0.5, 0.1, 0}}, additive = true,
  }
  sound.play("take.ogg", {position = self.position, near = 3})
  scene.find("rules"):send("take_orb")
end
