"""Pictures as data. Each is drawn large, to be read at a phone's width."""

from bot.charts.canvas import Chart, png
from bot.charts.grid import Grid
from bot.charts.plots import Bars, Histogram, Scatter
from bot.charts.recap import Poster

__all__ = ["Bars", "Chart", "Grid", "Histogram", "Poster", "Scatter", "png"]
