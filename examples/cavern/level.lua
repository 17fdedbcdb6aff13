-- Brings a level's tile map to life: rock becomes solid, and the tiles of things become entities.
local rock = {[0] = true, [1] = true}
local prefabs = {[3] = "spikes", [4] = "door", [8] = "gem", [12] = "miner"}
local side = 16

function on_start()
  local tiles, columns = self.tilemap.tiles, self.tilemap.columns
  local run = 0
  for index, tile in ipairs(tiles) do
    local middle = vec((index - 1) % columns + 0.5, -((index - 1) // columns) - 0.5) * side
    if prefabs[tile] then
      scene.spawn(prefabs[tile] .. ".scene.json", {position = middle})
      tiles[index] = -1
    end
    -- One box for each run of rock along a row.
    run = rock[tile] and run + 1 or 0
    if run > 0 and (index % columns == 0 or not rock[tiles[index + 1]]) then
      scene.create("rock", {position = middle - vec((run - 1) * side / 2, 0), collider = {shape = "box", size = vec(run, 1, 4) * side}})
      run = 0
    end
  end
  self.tilemap.tiles = tiles
  local wall = {}
  for index = 1, #tiles do wall[index] = 2 end
  scene.create("wall", {tilemap = {material = "art", layer = -1, columns = columns, tiles = wall}})

  width, gems, taken = columns * side, 0, 0
  for _, entity in ipairs(scene.all("sprite")) do gems = gems + (entity.name == "gem" and 1 or 0) end
  hud = scene.spawn("hud.scene.json")
  show_count()
end

function show_count()
  hud:find("count").label.text = ("%s      Gems %d / %d"):format(values.title, taken, gems)
end

function on_update()
  local camera, half = scene.find("camera"), settings.fixed_resolution.width / 2
  camera.position = camera.position:with{x = math.max(half, math.min(scene.find("miner").position.x, width - half))}
end

function take(gem)
  gem:destroy()
  taken = taken + 1
  show_count()
  sound.play("take.ogg")
  if taken < gems then return end
  local door = scene.find("door")
  door.sprite.frame = 5
  door.light_2d = {color = {1, 0.8, 0.4}, intensity = 2, range = 70, falloff = 2}
end

function leave()
  if taken < gems then return end
  if values.next then return game.change_level(values.next) end
  local miner = scene.find("miner")
  miner.script, miner.character, miner.visible = nil, nil, false
  hud:find("result").label.text = ("Falls on spikes: %d"):format(shared.falls or 0)
  hud:find("ending").visible = true
  hud:find("again"):focus()
  sound.play("win.ogg")
end
