from engine.hud.icon import Icon, regular_polygon

GEM = Icon(regular_polygon(3, 1.13, drop=0.27))
EMPTY_GEM = Icon(GEM.shape, regular_polygon(3, 0.8, drop=0.27))
KILL = Icon(regular_polygon(16, 0.9))
NO_KILL = Icon(KILL.shape, regular_polygon(16, 0.7))
CROWN = Icon(((-1, -0.6), (-0.45, 0), (0, -0.85), (0.45, 0), (1, -0.6), (0.75, 0.7), (-0.75, 0.7)))
