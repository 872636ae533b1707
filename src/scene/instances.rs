//! The slots of a world's instances, and the trees that find the static ones.

use super::instance::{Instance, Role};
use crate::Handle;
use crate::handle::Kind;
use crate::math::Aabb;
use crate::spatial::{AabbTree, NodePair, TreeNodes, in_order};

pub struct Instances<'a> {
    slots: &'a mut [Instance<'a>],
    /// How many slots have ever been filled.
    used: u16,
    /// No slot before this one is free.
    first_free: u16,
    nodes: TreeNodes<'a>,
    solids: AabbTree,
    triggers: AabbTree,
    /// The slots of all that are [restless](Instance::is_restless), in order, and how many there are. It has
    /// room for every slot, and may list some that no longer are.
    restless: &'a mut [u16],
    restless_count: u16,
}

impl<'a> Instances<'a> {
    pub fn new(
        slots: &'a mut [Instance<'a>],
        nodes: &'a mut [NodePair],
        restless: &'a mut [u16],
    ) -> Self {
        let (nodes, (solids, triggers)) = (TreeNodes::new(nodes), Default::default());
        Self { slots, used: 0, first_free: 0, nodes, solids, triggers, restless, restless_count: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The slots that have ever been filled.
    pub fn used(&self) -> &[Instance<'a>] {
        self.slots.get(..self.used.into()).unwrap_or_default()
    }

    pub fn get(&self, slot: usize) -> Option<&Instance<'a>> {
        self.slots.get(slot)
    }

    /// For changes that leave its role as it is, and the AABB of a static one.
    pub fn get_mut(&mut self, slot: usize) -> Option<&mut Instance<'a>> {
        self.slots.get_mut(slot)
    }

    /// The slot of the solid instance or trigger that a handle names.
    pub fn find(&self, handle: Handle) -> Option<usize> {
        let slot = handle.slot(Kind::Instance)?;
        self.get(slot).is_some_and(|it| it.is_static() && it.handle(slot) == handle).then_some(slot)
    }

    /// The slots that can be filled, lowest first.
    pub fn free_slots(&self) -> impl Iterator<Item = usize> {
        let slots = self.slots.iter().enumerate().skip(self.first_free.into());
        slots.filter(|(_, instance)| instance.is_free()).map(|(slot, _)| slot)
    }

    /// Puts an instance in the place of whatever is in a slot.
    pub fn set(&mut self, slot: usize, instance: &Instance<'a>) {
        let Some(place) = self.slots.get_mut(slot) else { return };
        let old = core::mem::replace(place, *instance).role;
        match old {
            Role::Solid => self.nodes.remove(&mut self.solids, slot),
            Role::Trigger => self.nodes.remove(&mut self.triggers, slot),
            _ => {}
        }
        match instance.role {
            Role::Solid => self.nodes.insert(&mut self.solids, slot, &instance.aabb),
            Role::Trigger => self.nodes.insert(&mut self.triggers, slot, &instance.aabb),
            _ => {}
        }
        self.used = self.used.max(slot as u16 + 1);
        if instance.role == Role::Free {
            self.first_free = self.first_free.min(slot as u16);
        }
        while self.get(self.first_free.into()).is_some_and(|it| it.role != Role::Free) {
            self.first_free += 1;
        }
    }

    /// The slots that the next step has to look at, in order.
    pub fn restless(&self) -> &[u16] {
        self.restless.get(..self.restless_count.into()).unwrap_or_default()
    }

    /// Lists a slot among those.
    pub fn list_restless(&mut self, slot: usize) {
        let mut slot = slot as u16;
        let Err(place) = self.restless().binary_search(&slot) else { return };
        let Some(later) = self.restless.get_mut(place..=self.restless_count.into()) else { return };
        later.iter_mut().for_each(|listed| core::mem::swap(listed, &mut slot));
        self.restless_count += 1;
    }

    /// Leaves out those that have come to rest.
    pub fn unlist_rested(&mut self) {
        let listed = core::mem::take(&mut self.restless_count);
        for index in 0..listed.into() {
            let Some(&slot) = self.restless.get(index) else { return };
            if self.get(slot.into()).is_some_and(Instance::is_restless)
                && let Some(kept) = self.restless.get_mut(usize::from(self.restless_count))
            {
                (*kept, self.restless_count) = (slot, self.restless_count + 1);
            }
        }
    }

    /// Makes every slot as it was in a new world.
    pub fn clear(&mut self) {
        self.slots.iter_mut().take(self.used.into()).for_each(|slot| *slot = Instance::EMPTY);
        self.nodes.clear();
        (self.used, self.first_free, self.solids, self.triggers, self.restless_count) =
            Default::default();
    }

    /// Whether there is any solid instance, or any trigger, as `role` says.
    pub fn has_any(&self, role: Role) -> bool {
        !self.tree(role).is_empty()
    }

    /// Visits, in order of slot, the solid instances or the triggers whose AABBs overlap another.
    pub fn each_within(&self, role: Role, aabb: &Aabb, each: &mut dyn FnMut(usize, &Instance<'a>)) {
        let search = |offer: &mut dyn FnMut(u32)| {
            self.nodes.each_overlapping(self.tree(role), aabb, &mut |slot| {
                if self.get(slot as usize).is_some_and(|instance| instance.aabb.overlaps(aabb)) {
                    offer(slot);
                }
            });
        };
        in_order(search, |slot| {
            if let Some(instance) = self.get(slot as usize) {
                each(slot as usize, instance);
            }
        });
    }

    /// Visits those along a cast, as [`TreeNodes::each_along`] does.
    pub fn each_along<D: Copy + PartialOrd>(
        &self,
        role: Role,
        limit: D,
        enter: impl Fn(&Aabb, D) -> Option<D>,
        mut each: impl FnMut(usize) -> D,
    ) {
        self.nodes.each_along(self.tree(role), limit, enter, |slot| each(slot as usize));
    }

    fn tree(&self, role: Role) -> AabbTree {
        if role == Role::Trigger { self.triggers } else { self.solids }
    }
}
