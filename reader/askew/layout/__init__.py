"""Reading order: from rotated line boxes to blocks, in the order that a person would read them.

`plan` needs only the boxes, so the first group can be recognised and spoken before the rest. `compose` makes a block
of each group's recognised lines, and `assemble` a page of the blocks. `ordered` plans and composes lines that
are already recognised.
"""

from .blocks import compose
from .groups import Group
from .joins import is_right_to_left
from .pages import assemble, ordered, other_order, reorder
from .planning import plan

__all__ = ["Group", "assemble", "compose", "is_right_to_left", "ordered", "other_order", "plan", "reorder"]
