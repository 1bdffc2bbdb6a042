// A MuJoCo model. Its muscles have our paths and strengths, but MuJoCo's own curves and rigid tendons.
#include "base/xml.h"
#include "tools/export/export.h"

typedef struct {
    Scope *scope;
    const Body *body;
    FILE *out;
    const Pose *rest;
    const int *owners;
    const char *rest_values; // of the joints so far
} Writer;

static _Noreturn void refuse(const Writer *w, Place place, const char *name, const char *what) {
    fail(w->scope, place, "cannot write '%s' as MJCF: it %s; export an .osim or a .yaml instead", name, what);
}

// An axis becomes a joint if a coordinate drives it one to one. Otherwise it must be still.
static bool is_joint(const Writer *w, int b, const Axis *axis) {
    const Bone *bone = &w->body->bones[b];
    const Driven *amount = &axis->amount;
    if (amount->coordinate < 0 || w->body->coordinates[amount->coordinate].locked) {
        if (fabs(pose_driven(w->rest, amount).value) > 1e-9)
            refuse(w, bone->place, bone->name, "has an axis that is fixed away from zero");
        return false;
    }
    int uses = 0;
    for (int a = 0; a < bone->axis_count; a++)
        uses += bone->axes[a].amount.coordinate == amount->coordinate;
    if (amount->function.kind != FUNCTION_LINEAR || fabs(amount->function.slope) != 1 ||
        amount->function.intercept != 0 || uses > 1 || w->owners[amount->coordinate] != b)
        refuse(w, bone->place, bone->name, "has a joint that moves by a function of its coordinates");
    return true;
}

static void write_joint(Writer *w, const Bone *bone, const Axis *axis) {
    int index = axis->amount.coordinate;
    const Coordinate *c = &w->body->coordinates[index];
    Vec3 direction =
        vec_scale(mat_apply(&bone->in_bone.rotation, axis->direction), axis->amount.function.slope);
    fprintf(w->out,
            "<joint name=\"%s\" type=\"%s\" pos=\"" GGG "\" axis=\"" GGG "\" stiffness=\"" G
            "\" springref=\"" G "\" damping=\"" G "\"",
            xml_escape(w->scope, c->name), axis->slides ? "slide" : "hinge", XYZ(bone->in_bone.origin),
            XYZ(direction), c->stiffness, c->rest, c->damping);
    for (int i = 0; i < w->body->stop_count; i++)
        if (w->body->stops[i].coordinate == index && w->body->stops[i].low < w->body->stops[i].high) {
            fprintf(w->out, " range=\"" G " " G "\"", fmax(w->body->stops[i].low, -1e5),
                    fmin(w->body->stops[i].high, 1e5));
            break;
        }
    fputs("/>\n", w->out);
    w->rest_values = scope_format(w->scope, "%s " G, w->rest_values, w->rest->coordinates[index].value);
}

static void write_bone(Writer *w, int b) {
    const Body *body = w->body;
    const Bone *bone = &body->bones[b];
    const Mat3 *i = &bone->inertia;
    if (b != GROUND) {
        Frame frame = frame_mul(bone->in_parent, frame_inverse(bone->in_bone));
        Quat q = rotation_to_quat(frame.rotation);
        fprintf(w->out, "<body name=\"%s\" pos=\"" GGG "\" quat=\"" G " " GGG "\">\n",
                xml_escape(w->scope, bone->name), XYZ(frame.origin), q.w, XYZ(q));
    }
    if (b != GROUND && bone->mass > 0) // MuJoCo wants some inertia about every axis
        fprintf(w->out, "<inertial pos=\"" GGG "\" mass=\"" G "\" fullinertia=\"" GGG " " GGG "\"/>\n",
                XYZ(bone->centre), bone->mass, i->x.x + 1e-12, i->y.y + 1e-12, i->z.z + 1e-12, i->x.y, i->x.z,
                i->y.z);
    for (int a = 0; a < bone->axis_count; a++)
        if (is_joint(w, b, &bone->axes[a]))
            write_joint(w, bone, &bone->axes[a]);
    for (int m = 0; m < body->muscle_names.count; m++)
        for (int p = 0; p < body->muscles[m].path.point_count; p++)
            if (body->muscles[m].path.points[p].bone == b)
                fprintf(w->out, "<site name=\"%s-P%d\" pos=\"" GGG "\"/>\n",
                        xml_escape(w->scope, body->muscles[m].name), p + 1,
                        XYZ(body->muscles[m].path.points[p].at));
    for (int child = b + 1; child < body->bone_names.count; child++)
        if (body->bones[child].parent == b)
            write_bone(w, child);
    fputs(b == GROUND ? "" : "</body>\n", w->out);
}

static void write_coupler(const Writer *w, const Coordinate *c) {
    const Function *f = &c->coupling;
    if (f->kind > FUNCTION_POLYNOMIAL || f->count > 5 || w->body->coordinates[c->leader].locked)
        refuse(w, c->place, c->name,
               "follows a locked coordinate, or a function that is not a polynomial up to degree 4");
    fprintf(w->out, "<joint joint1=\"%s\" joint2=\"%s\" polycoef=\"", xml_escape(w->scope, c->name),
            xml_escape(w->scope, w->body->coordinates[c->leader].name));
    for (int power = 0; power < 5; power++)
        fprintf(w->out, G " ",
                power < f->count ? f->y[f->count - 1 - power]
                : !power         ? f->intercept
                : power == 1     ? f->slope
                                 : 0);
    fputs("\"/>\n", w->out);
}

static void write_muscles(const Writer *w) {
    const Body *body = w->body;
    fputs("<tendon>\n", w->out);
    for (int m = 0; m < body->muscle_names.count; m++) {
        const Muscle *muscle = &body->muscles[m];
        const char *name = xml_escape(w->scope, muscle->name);
        if (!path_is_plain(&muscle->path))
            refuse(w, muscle->place, muscle->name, "has wraps, or moving or conditional points");
        fprintf(w->out, "<spatial name=\"%s\">", name);
        for (int p = 0; p < muscle->path.point_count; p++)
            fprintf(w->out, "<site site=\"%s-P%d\"/>", name, p + 1);
        fputs("</spatial>\n", w->out);
    }
    fputs("</tendon>\n<actuator>\n", w->out);
    for (int m = 0; m < body->muscle_names.count;
         m++) { // the two ranges together fix the fibre and tendon lengths
        const Muscle *muscle = &body->muscles[m];
        const char *name = xml_escape(w->scope, muscle->name);
        double span = muscle->fibre_length * cos(muscle->pennation);
        fprintf(w->out,
                "<muscle name=\"%s\" tendon=\"%s\" ctrlrange=\"0 1\" force=\"" G
                "\" range=\"0.5 1.5\" lengthrange=\"" G " " G "\" vmax=\"" G "\" timeconst=\"" G " " G
                "\"/>\n",
                name, name, muscle->force * cos(muscle->pennation), muscle->tendon_length + 0.5 * span,
                muscle->tendon_length + 1.5 * span, muscle->fastest, muscle->activation_time,
                muscle->deactivation_time);
    }
    fputs("</actuator>\n", w->out);
}

void export_mjcf(Scope *scope, const Model *model, FILE *out) {
    const Body *body = model->body;
    Writer w = {scope, body, out, pose_create(scope, model->skeleton), coordinate_owners(scope, body), ""};
    if (body->bushing_count)
        refuse(&w, body->bushings->place, body->bushings->name, "is a bushing");
    if (body->ligament_names.count)
        refuse(&w, body->ligaments->place, body->ligaments->name, "is a ligament");
    fprintf(out,
            "<mujoco model=\"%s\">\n<compiler angle=\"radian\" autolimits=\"true\"/>\n"
            "<option timestep=\"0.001\" integrator=\"implicitfast\" gravity=\"" GGG "\"/>\n<worldbody>\n",
            xml_escape(scope, body->name), XYZ(body->gravity));
    write_bone(&w, GROUND);
    fputs("</worldbody>\n<equality>\n", out);
    for (int c = 0; c < body->coordinate_names.count; c++)
        if (body->coordinates[c].leader >= 0)
            write_coupler(&w, &body->coordinates[c]);
    fputs("</equality>\n", out);
    write_muscles(&w);
    if (*w.rest_values)
        fprintf(out, "<keyframe><key name=\"rest\" qpos=\"%s\"/></keyframe>\n", w.rest_values + 1);
    fputs("</mujoco>\n", out);
    note(scope, NOWHERE,
         "the MJCF has MuJoCo's own muscle curves and joint limits, rigid tendons, Y up, and no shapes, eyes "
         "or effectors");
}
