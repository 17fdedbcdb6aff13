-- Keeps the score, and runs the HUD.
local function show_count()
  self:find("count").label.text = ("Coins  %d / %d"):format(taken, total)
end

function on_start()
  taken, total = 0, #scene.all("prefab")
  show_count()
end

function on_update()
  if input.pressed("p") then game.pause(not game.is_paused()) end
  if taken == total and input.pressed("enter") then
    game.pause(false)
    game.change_level("game.scene.json")
  end
end

function take_coin()
  taken = taken + 1
  show_count()
  if taken == total then timer.after(0.5, function() self:find("ending").visible = true end) end
end
