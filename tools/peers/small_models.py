"""Small OpenSim models, each with one feature whose meaning is easy to mistake."""

from collections.abc import Iterator

PIN = "<LinearFunction name='function'><coefficients>1 0</coefficients></LinearFunction>"
GEARED = "<LinearFunction name='function'><coefficients>0.5 0</coefficients></LinearFunction>"
STRAIGHT_SPLINE = "<SimmSpline name='function'><x>-3 3</x><y>-3 3</y></SimmSpline>"
MILLARD = "Millard2012EquilibriumMuscle"
DE_GROOTE = "DeGrooteFregly2016Muscle"
LIMIT = (
    "<CoordinateLimitForce name='limit'><coordinate>q</coordinate><lower_limit>-0.1</lower_limit>"
    "<upper_limit>0.4</upper_limit><lower_stiffness>3</lower_stiffness><upper_stiffness>2</upper_stiffness>"
    "<transition>0.1</transition></CoordinateLimitForce>"
)
SPRING = (
    "<SpringGeneralizedForce name='spring'><coordinate>q</coordinate><stiffness>4</stiffness>"
    "<rest_length>0.2</rest_length></SpringGeneralizedForce>"
)


def tags(**values: object) -> str:
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items())


def path(wraps: str = "") -> str:
    points = "".join(
        f"<PathPoint name='p{i}'>{tags(socket_parent_frame=frame, location=at)}</PathPoint>"
        for i, (frame, at) in enumerate([("/ground", "0.035 0.16 0.004"), ("/bodyset/arm", "0.03 -0.15 0.01")])
    )
    return (
        f"<GeometryPath name='path'><PathPointSet><objects>{points}</objects></PathPointSet>"
        f"<PathWrapSet><objects>{wraps}</objects></PathWrapSet></GeometryPath>"
    )


def muscle(kind: str = MILLARD, name: str = "m", wraps: str = "", **settings: object) -> str:
    usual = {"max_isometric_force": 300, "optimal_fiber_length": 0.1, "tendon_slack_length": 0.19}
    return f"<{kind} name='{name}'>{path(wraps)}{tags(**usual | settings)}</{kind}>"


def model(forces: str, function: str = PIN, on_ground: str = "", in_body: str = "") -> str:
    axes = "".join(
        f"<TransformAxis name='{kind}{i + 1}'><axis>{axis}</axis>"
        + (f"<coordinates>q</coordinates>{function}" if (kind, i) == ("rotation", 0) else "")
        + "</TransformAxis>"
        for kind in ("rotation", "translation")
        for i, axis in enumerate(["0 0 1", "1 0 0", "0 1 0"])
    )
    return f"""<OpenSimDocument Version="40500"><Model name="small">
<Ground name="ground"><WrapObjectSet name="wraps"><objects>{on_ground}</objects></WrapObjectSet></Ground>
<BodySet name="bodyset"><objects><Body name="arm"><components>{in_body}</components>
{tags(mass=2, mass_center="0 -0.2 0", inertia="0.03 0.01 0.03 0 0 0")}</Body></objects></BodySet>
<JointSet name="jointset"><objects><CustomJoint name="joint">
{tags(socket_parent_frame="/ground", socket_child_frame="/bodyset/arm", SpatialTransform=axes)}
<coordinates><Coordinate name="q"><range>-2 2</range></Coordinate></coordinates></CustomJoint></objects></JointSet>
<ForceSet name="forceset"><objects>{forces}</objects></ForceSet></Model></OpenSimDocument>"""


def wrapped(kind: str, method: str = "hybrid", **settings: object) -> str:
    use = f"<PathWrap name='use'>{tags(wrap_object='object', method=method)}</PathWrap>"
    return model(muscle(wraps=use), on_ground=f"<{kind} name='object'>{tags(**settings)}</{kind}>")


def small_models() -> Iterator[tuple[str, str]]:
    yield "limit in degrees", model(muscle() + LIMIT)
    yield "limit on a geared coordinate", model(muscle() + LIMIT, GEARED)
    yield "limit on a spline's coordinate", model(muscle() + LIMIT, STRAIGHT_SPLINE)
    yield "spring", model(muscle() + SPRING)
    yield "nested forces", model(muscle(), in_body=muscle(name="inner", max_isometric_force=50) + SPRING)
    yield "undamped Millard", model(muscle(fiber_damping=0, tendon_slack_length=0.25))
    yield "rigid Millard", model(muscle(ignore_tendon_compliance="true", pennation_angle_at_optimal=0.3))
    yield "Millard that is never slack", model(muscle(minimum_activation=0.1, min_control=0.1))
    yield "Thelen", model(muscle("Thelen2003Muscle", KshapeActive=0.3, FmaxTendonStrain=0.06))
    yield "De Groote", model(muscle(DE_GROOTE, pennation_angle_at_optimal=0.2))
    yield "wide De Groote", model(muscle(DE_GROOTE, active_force_width_scale=1.5, tendon_strain_at_one_norm_force=0.1))
    yield "weak De Groote", model(muscle(DE_GROOTE, ignore_passive_fiber_force="true", ignore_tendon_compliance="true"))
    yield "stiff De Groote", model(muscle(DE_GROOTE, passive_fiber_strain_at_one_norm_force=0.3, fiber_damping=0.05))
    yield "Schutte", model(muscle("Schutte1993Muscle_Deprecated"))
    for kind, settings in {
        "Ligament": tags(resting_length=0.28, pcsa_force=500),
        "PathSpring": tags(resting_length=0.29, stiffness=900, dissipation=0),
        "Blankevoort1991Ligament": tags(slack_length=0.3, linear_stiffness=800),
    }.items():
        yield kind, model(muscle() + f"<{kind} name='cord'>{path()}{settings}</{kind}>")
    yield "sphere with a side", wrapped("WrapSphere", radius=0.04, quadrant="x")
    yield "cylinder with a side", wrapped("WrapCylinder", radius=0.03, length=0.2, quadrant="x")
    for method in ("hybrid", "midpoint", "axial"):
        ellipsoid = {"dimensions": "0.05 0.04 0.09", "xyz_body_rotation": "0.2 0.1 0.3", "quadrant": "x"}
        yield f"ellipsoid, {method}", wrapped("WrapEllipsoid", method, **ellipsoid)
    torus = {"inner_radius": 0.008, "outer_radius": 0.02, "translation": "0.035 0 0", "xyz_body_rotation": "1.5 0 0"}
    yield "torus", wrapped("WrapTorus", "hybrid", **torus)
