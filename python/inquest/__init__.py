"""Find a hidden structure by asking a black box as few questions as possible.

>>> import inquest
>>> inquest.conflicts(range(100), lambda items: 7 in items and 42 in items).conflicts
[(7, 42)]
"""

from ._bisect import *
from ._factors import *
from ._linkage import *
from ._network import *
from ._order import *
from ._pools import *
from ._reduce import *
from ._circuit import Circuit, Wire, circuit
from ._conflicts import Conflicts, conflicts
from ._errors import BadInput, BoxBroke, BudgetSpent, CannotTell, Contradiction, Error
from ._grammar import Grammar, grammar
from ._graph import Degrees, Graph, Partition, Verification, degrees, graph, partition, verify
from ._library import lib, text_of
from ._result import Cost
from ._run import RunOptions
from ._tree import Clusters, Fit, Likelihood, Tree, tree, tree_from_alignment, tree_from_file

__version__ = text_of(lib.inq_version())

__all__ = [
    "BadInput",
    "BoxBroke",
    "BudgetSpent",
    "CannotTell",
    "Circuit",
    "Clusters",
    "Conflicts",
    "Contradiction",
    "Cost",
    "Degrees",
    "Error",
    "Fit",
    "Grammar",
    "Graph",
    "Likelihood",
    "Partition",
    "RunOptions",
    "Tree",
    "Verification",
    "Wire",
    "circuit",
    "conflicts",
    "degrees",
    "grammar",
    "graph",
    "partition",
    "tree",
    "tree_from_alignment",
    "tree_from_file",
    "verify",
]
