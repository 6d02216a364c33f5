from engine.hud.icon import Icon, regular_polygon

GEM = Icon(regular_polygon(3, 1.13, drop=0.27))
EMPTY_GEM = Icon(GEM.shape, regular_polygon(3, 0.8, drop=0.27))
CHEVRON = Icon(((0, -0.65), (0.95, 0.3), (0.62, 0.63), (0, 0.02), (-0.62, 0.63), (-0.95, 0.3)))
