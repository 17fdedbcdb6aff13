function on_click(widget)
  if widget.name == "quit" then game.quit() end
  if widget.name == "again" then
    shared.falls = 0
    game.change_level("game.scene.json")
  end
end
