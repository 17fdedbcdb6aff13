-- Follows the player from a fixed direction. The ears go with the player, but face as the camera does.
function on_start()
  player, ears = scene.find("player"), scene.find("ears")
  offset = self.position - player.position
end

function on_update(seconds)
  self.position = self.position:lerp(player.position + offset, 1 - math.exp(-5 * seconds))
  ears.position = player.position
end
