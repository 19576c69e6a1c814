"""The operator's terms for a run, in the form that the body is told them."""

from golem_mcp.settings import Settings


def is_bare(settings: Settings) -> bool:
    """`bare` beside a larger base adds nothing to it, and takes nothing away."""
    return "bare" in settings.tools and not {"golem", "core"}.intersection(settings.tools)


def run_rules(settings: Settings) -> dict[str, object]:
    return {
        "bare": is_bare(settings),
        "oneLife": settings.one_life,
        "recordFps": settings.record_fps if settings.record_dir else None,
        "cameraScale": settings.camera_scale,
        "cameraFov": settings.camera_fov,
    }
