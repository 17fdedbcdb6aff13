-- Walks where the camera looks, and moves the robot's legs by how fast it really goes.
function on_start()
  robot = self:find("robot")
end

function on_update(seconds)
  local _, yaw = scene.find("arm").rotation:angles()
  local way = euler(0, yaw, 0) * vec(input.axis("sideways"), 0, -input.axis("ahead"))
  if way:length() > 1 then way = way:normalized() end
  local character = self.character
  character.walk = character.walk:lerp(way * 4, math.min(10 * seconds, 1))
  if character.on_ground and input.pressed("jump") then character.vertical_speed = 5 end
  if self.position.y < -10 then self.position = vec(0, 3, 4) end

  if way:length() > 0.1 then robot.rotation = robot.rotation:slerp(looking(-way), math.min(12 * seconds, 1)) end
  robot.animator.parameter = character.velocity:with{y = 0}:length()
end

function wave()
  robot.animator.layers = {{clip = "Wave", bone = "right arm", loop = false}}
end

function on_animation_end(clip)
  if clip == "Wave" then robot.animator.layers = {} end
end
