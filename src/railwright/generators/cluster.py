"""Plan a whole cluster, or say everything that is wrong with its intent."""

from dataclasses import replace

from railwright.generators.extra_config import plan_extra_config
from railwright.generators.fabric import plan_fabric
from railwright.generators.management import plan_management
from railwright.generators.names import with_cluster
from railwright.generators.obstacles import check_obstacles
from railwright.generators.pools import NamedPool, check_overlaps, choose_pools
from railwright.generators.tenants import plan_tenants, server_numbers
from railwright.generators.tiers import Platforms
from railwright.intent.loader import Intent
from railwright.intent.report import Report
from railwright.model.plan import ClusterPlan, Tenant
from railwright.model.units import ceil_div, counted, ranges_text


def plan_cluster(intent: Intent, platforms: Platforms) -> ClusterPlan:
    report, cluster = intent.report.copy(), intent.cluster
    servers = _server_counts(intent, report)
    excluded = server_numbers(cluster.exclude, servers[0], ("exclude",), report) if servers else set()
    tenants, lock = plan_tenants(intent, servers[0] if servers else None, report)
    management = plan_management(cluster.management, report)
    pools = {name: choose_pools(getattr(cluster, name), name, report) for name in intent.switches}
    every_pool = [pool for named in pools.values() for pool in named.values()]
    if management.settings.pool:
        every_pool.append(NamedPool(("management", "pool"), management.settings.pool, default=False))
    check_overlaps(every_pool, report)
    planned = {name: plan_fabric(intent, name, servers, pools[name], management, platforms, report) for name in pools}
    fabrics = {name: fabric for name, fabric in planned.items() if fabric}
    if len(fabrics) < len(planned):
        raise report.failure()
    extra_config = plan_extra_config(cluster.extra_config, fabrics.values(), report)
    report.raise_problems()
    assert servers and intent.server
    tenant_of = {number: tenant for tenant in tenants for number in tenant.servers}
    _notice_idle_servers(intent, tenant_of, excluded, servers[0], report)
    plan = ClusterPlan(
        name=cluster.name,
        server=intent.server,
        servers=servers[0],
        grow_to_servers=servers[-1],
        server_name_format=with_cluster(cluster.server_names, cluster.name),
        excluded=frozenset(excluded),
        tenants=tenants,
        tenant_of=tenant_of,
        management=management,
        fabrics=fabrics,
        extra_config=extra_config,
        template_overrides=intent.template_overrides,
        lock=lock,
        notices=(),
    )
    check_obstacles(plan, cluster, report)
    report.raise_problems()
    return replace(plan, notices=tuple(dict.fromkeys(report.notices)))


def _notice_idle_servers(
    intent: Intent, tenant_of: dict[int, Tenant], excluded: set[int], servers: int, report: Report
) -> None:
    if tenant_of and (idle := [number for number in range(1, servers + 1) if number not in tenant_of]):
        report.notice(("tenants",), f"servers in no tenant have their ports shut: {ranges_text(idle)}")
    dead: dict[str, list[int]] = {}
    for number in excluded & tenant_of.keys():
        dead.setdefault(tenant_of[number].name, []).append(number)
    for index, tenant in enumerate(intent.cluster.tenants):
        if tenant.gpus and tenant.name in dead:
            message = f"the GPUs of `{tenant.name}` include excluded servers: {ranges_text(dead[tenant.name])}"
            report.notice(("tenants", index), message)


def _server_counts(intent: Intent, report: Report) -> range | None:
    """From today's number of servers to that at `grow_to`."""
    cluster = intent.cluster
    if intent.server is None or not report.sound(("gpus",)):
        return None
    each = intent.server.gpus
    servers, grown = (ceil_div(gpus, each) for gpus in (cluster.gpus, cluster.grow_to or cluster.gpus))
    if servers * each != cluster.gpus:
        message = f"{counted(cluster.gpus, 'GPU')} rounded up to {servers * each:,}: {counted(servers, 'whole server')}"
        report.notice(("gpus",), message)
    if grown < servers:
        cause = f"`gpus` is {cluster.gpus:,} and `grow_to` is {cluster.grow_to:,}"
        report.error(("grow_to",), "SIZ004", "`grow_to` is below `gpus`", cause, "raise it, or remove it")
    return range(servers, max(servers, grown) + 1)
