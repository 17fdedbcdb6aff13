local speed, jump = 96, 205  -- pixels a second

function on_start()
  home, level = self.position, scene.find("level")
end

function on_update()
  local own = self.character
  local way = input.axis("left_x")
  if input.down("right") or input.down("d") then way = 1 end
  if input.down("left") or input.down("a") then way = -1 end
  own.walk = vec(way * speed, 0, 0)

  -- A jump just after running off an edge still counts.
  if own.on_ground then stood_at = scene.time() end
  if stood_at and scene.time() < stood_at + 0.1 and (input.pressed("space") or input.pressed("pad_a")) then
    own.vertical_speed, stood_at = jump, nil
    sound.play("jump.ogg")
  end

  if way ~= 0 then self.sprite.flip_x = way < 0 end
  local runs = own.on_ground and way ~= 0
  self.sprite = {frame = runs and 13 or own.on_ground and 12 or 15, frame_count = runs and 2 or 1}
end

function on_contact(other)
  if other.name == "gem" then level:send("take", other) return end
  if other.name == "door" then level:send("leave") return end
  if other.name == "spikes" then
    self.position, self.character.vertical_speed = home, 0
    shared.falls = (shared.falls or 0) + 1
    sound.play("thud.ogg")
  end
end
