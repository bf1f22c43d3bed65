"""Ask each tier's platform what it cannot do."""

from railwright.generators.device import build_device
from railwright.generators.topology import switches
from railwright.intent.hardware import switch_key
from railwright.intent.report import Report
from railwright.intent.schema import ClusterIntent
from railwright.model.plan import ClusterPlan


def check_obstacles(plan: ClusterPlan, cluster: ClusterIntent | None, report: Report) -> None:
    """A twin has no `cluster`, since no line of the intent chose its platform."""
    for name, fabric in plan.fabrics.items():
        asked = getattr(cluster, name, None)
        for role, tier in fabric.tiers.items():
            device = build_device(plan, fabric, next(iter(switches(fabric.shape, role))))
            own = (name, switch_key(asked, role) if asked else "switch")
            for key, message, cause, fix, fatal in tier.platform.obstacles(device):
                if key[1:] == ("release",) and asked and getattr(asked, own[1]).release:
                    key = (*own, "release")
                if fatal:
                    report.error(key or own, "PLT002", message, cause, fix)
                else:
                    report.notice(key or own, f"{message}: {cause}")
        tiers = fabric.tiers.values()
        if asked and asked.release and not any(one.platform.capabilities(one.model).has_releases for one in tiers):
            report.notice((name, "release"), "`release` is not used: no tier's syntax depends on it")
