from engine.hud.icon import Icon, regular_polygon

GEM = Icon(regular_polygon(3, 1.13, drop=0.27))
EMPTY_GEM = Icon(GEM.shape, regular_polygon(3, 0.8, drop=0.27))
