-- Carries the camera behind the hero, and draws it in before a wall.
local length = 5
local pitch, yaw = -18, 0

function on_update(seconds)
  local hero = scene.find("hero")
  if seconds > 0 then
    yaw = yaw - 0.2 * input.motion().x - 150 * seconds * input.axis("right_x")
    pitch = math.max(-70, math.min(20, pitch - 0.2 * input.motion().y))
  end
  self.position = hero.position + vec(0, 0.7, 0)
  self.rotation = euler(pitch, yaw, 0)

  local back = self.rotation * vec(0, 0, 1)
  local hit = physics.cast_shape({shape = "sphere", radius = 0.2}, self.position, back, length, hero)
  local camera = self:find("camera")
  local room = hit and hit.distance or length
  camera.position = vec(0, 0, math.min(room, camera.position.z + 4 * seconds))
end
