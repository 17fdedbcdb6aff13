local function along(more, less)
  return (input.down(more) and 1 or 0) - (input.down(less) and 1 or 0)
end

function on_start()
  home = self.position
end

function on_update(seconds)
  local heading = vec(along("d", "a") + input.axis("left_x"), 0, along("s", "w") - input.axis("left_y"))
  if heading:length() > 1 then heading = heading:normalized() end
  self.character.walk = heading * values.speed
  if heading:length() > 0 then self.rotation = self.rotation:slerp(looking(heading), 1 - math.exp(-14 * seconds)) end

  if self.character.on_ground and (input.pressed("space") or input.pressed("pad_a")) then
    self.character.vertical_speed = values.jump
    sound.play("jump.ogg")
  end
  if self.position.y < -12 then self.position = home + vec(0, 3, 0) end
end
