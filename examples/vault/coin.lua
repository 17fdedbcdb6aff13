function on_update(seconds)
  self.rotation = euler(0, 120 * seconds, 0) * self.rotation
end

function on_contact(other)
  if other.name ~= "hero" then return end
  self.collider = nil
  sound.play("take.ogg")
  other:send("wave")
  scene.find("canvas"):send("take_coin")
  local gone = {position = self.position + vec(0, 1.2, 0), scale = vec(0.1, 0.1, 0.1)}
  timer.tween(self, gone, 0.4, {done = function() self:destroy() end})
end
