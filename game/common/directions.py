"""The controls that move through any list of choices."""

UP = ("key:Up", "key:W", "pad:dpup", "pad:stickup")
DOWN = ("key:Down", "key:S", "pad:dpdown", "pad:stickdown")
LEFT = ("key:Left", "key:A", "pad:dpleft", "pad:stickleft")
RIGHT = ("key:Right", "key:D", "pad:dpright", "pad:stickright")
