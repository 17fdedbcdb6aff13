-- Sets the yard out, keeps the score, and runs the HUD.
local places = {vec(-4, 0.7, 5), vec(-4, 0.7, -4), vec(1, 1.45, -4), vec(5, 3.7, -4), vec(5, 2.4, 3)}

local function show_count()
  self:find("count").label.text = ("Orbs  %d / %d"):format(taken, #places)
  self:find("bar").progress_bar.value = taken / #places
end

function on_start()
  taken = 0
  for _, place in ipairs(places) do scene.spawn("orb.scene.json", {position = place}) end
  for row = 0, 3 do
    for column = 0, 3 - row do
      scene.spawn("crate.scene.json", {position = vec(-5.2 + 0.76 * (column + row / 2), 0.35 + 0.7 * row, 0.5)})
    end
  end
  show_count()
end

function on_update()
  if taken < #places then self:find("clock").label.text = ("%.1f s"):format(scene.time()) end
end

function take_orb()
  taken = taken + 1
  show_count()
  if taken < #places then return end

  local best = math.min(scene.time(), (game.load("record") or {}).seconds or math.huge)
  game.save("record", {seconds = best})
  self:find("result").label.text = ("%.1f seconds. Your best is %.1f."):format(scene.time(), best)
  self:find("ending").visible = true
  self:find("again"):focus()
  sound.play("win.ogg")
end

function on_click(widget)
  if widget.name == "again" then game.change_level("game.scene.json") end
  if widget.name == "quit" then game.quit() end
end
