//! `defmt::Format` for the public types that can't derive it: sets of flags, and views whose fields
//! would mean nothing in a log.

use defmt::{Format, Formatter, write};

use crate::model::Placed;
use crate::{Flags, Level, Lines, Model, Scalar, Targets, Vec3, World};

impl Format for Flags {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "Flags({=u32:#b})", self.bits());
    }
}

impl Format for Targets {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "Targets({=u32:#b})", self.bits());
    }
}

impl Format for Lines {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "Lines({=u32:#b})", self.bits());
    }
}

impl Format for Level<'_> {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "Level({=u32:#010x})", self.id());
    }
}

impl Format for Model<'_> {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "Model({=u32:#010x})", self.id());
    }
}

impl<S: Scalar + Format> Format for Placed<'_, S> {
    fn format(&self, to: Formatter<'_>) {
        let position: Vec3<S> = self.position.metres();
        write!(
            to,
            "Placed {{ model: {}, form: {}, position: {} }}",
            self.model, self.form, position
        );
    }
}

impl<S: Scalar> Format for World<'_, S> {
    fn format(&self, to: Formatter<'_>) {
        write!(
            to,
            "World {{ movers: {=usize}, hash: {=u32:#010x} }}",
            self.movers().count(),
            self.hash()
        );
    }
}

/// Every other public type derives it, in both number types.
const _: () = {
    use crate::model::{Bone, Counters, Piece, Plane, RayHit, Side, Stages, Verdict};
    use crate::{
        Character, Collision, ContactKind, Decal, DecalVertex, Error, Event, Filter, Fixed, Hit,
        InstanceDef, MeshDef, MoverDef, MoverState, PropDef, Ray, Surface, Tread,
    };

    const fn formats<T: Format>() {}
    const fn all<S: Scalar + Format>() {
        formats::<(Error, Event, Filter, Hit<S>, Ray<S>, MoverDef<S>, MoverState<S>)>();
        formats::<(Character<S>, Collision<S>, ContactKind, Tread<S>, MeshDef<'_, S>, Surface)>();
        formats::<(Decal<S>, DecalVertex<S>)>();
        formats::<(InstanceDef<'_, S>, PropDef<'_, S>, Bone<S>, Plane<S>, RayHit<S>)>();
        formats::<(crate::model::Contact<S>, Counters, Piece, Side, Stages, Verdict)>();
    }
    all::<f32>();
    all::<Fixed>();
};
