"""Runs slow work, such as making textures, on another thread so that no frame waits for it."""

from concurrent.futures import ThreadPoolExecutor

in_background = ThreadPoolExecutor(1, "background").submit
