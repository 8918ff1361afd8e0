"""Judge how an action is described, and help players describe it better."""
