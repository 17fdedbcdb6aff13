function on_contact(_, contact)
  if contact.speed > 1 and not contact.trigger then
    sound.play("thud.ogg", {position = contact.point, near = 2, volume = math.min(contact.speed / 5, 1), pitch = 0.8 + 0.4 * math.random()})
  end
end

function on_update()
  if self.position.y < -12 then self:destroy() end
end
