"""Find a hidden structure by asking a black box as few questions as possible.

>>> import inquest
>>> inquest.conflicts(range(100), lambda items: 7 in items and 42 in items).conflicts
[(7, 42)]
"""

from ._bisect import Bisection, bisect
from ._circuit import Circuit, Wire, circuit
from ._conflicts import Conflicts, conflicts
from ._errors import BadInput, BoxBroke, BudgetSpent, CannotTell, Contradiction, Error
from ._factors import FactorConflicts, factor_conflicts
from ._grammar import Grammar, grammar
from ._graph import Degrees, Graph, Partition, Verification, degrees, graph, partition, verify
from ._library import lib, text_of
from ._linkage import Doubt, Linkage, deduplicate
from ._network import Forecast, Network, Regulation, fit_network
from ._order import Finding, Order, order, shuffle
from ._reduce import Reduction, reduce
from ._result import Cost
from ._run import RunOptions
from ._tree import Clusters, Fit, Likelihood, Tree, tree, tree_from_alignment, tree_from_file

__version__ = text_of(lib.inq_version())

__all__ = [
    "BadInput",
    "Bisection",
    "BoxBroke",
    "BudgetSpent",
    "CannotTell",
    "Circuit",
    "Clusters",
    "Conflicts",
    "Contradiction",
    "Cost",
    "Degrees",
    "Doubt",
    "Error",
    "FactorConflicts",
    "Finding",
    "Fit",
    "Forecast",
    "Grammar",
    "Graph",
    "Likelihood",
    "Linkage",
    "Network",
    "Order",
    "Partition",
    "Reduction",
    "Regulation",
    "RunOptions",
    "Tree",
    "Verification",
    "Wire",
    "bisect",
    "circuit",
    "conflicts",
    "deduplicate",
    "degrees",
    "factor_conflicts",
    "fit_network",
    "grammar",
    "graph",
    "order",
    "partition",
    "reduce",
    "shuffle",
    "tree",
    "tree_from_alignment",
    "tree_from_file",
    "verify",
]
