//! Saving, restoring and hashing a world.

use super::log::logged;
use super::storage::World;
use crate::asset::blob::Blob;
use crate::math::Scalar;
use crate::{Error, Level, Model, snapshot};

impl<'a, S: Scalar> World<'a, S> {
    /// A digest of everything that decides later steps. It is the same on every processor.
    pub fn hash(&self) -> u32 {
        snapshot::hash(&self.scene)
    }

    /// The most bytes that a snapshot of this world can take, by what its memory has room for.
    pub fn snapshot_size(&self) -> usize {
        snapshot::most_bytes(&self.scene)
    }

    /// Writes a snapshot, and gives its length. It is the same bytes on every processor.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, Error> {
        snapshot::save(&self.scene, buffer)
    }

    /// Makes the world what it was when a snapshot was saved, with the same handles and no events.
    ///
    /// The snapshot names blobs by id. Its levels are looked for in the world as it is, and then in
    /// `levels`; its models only in `models`. If it is refused, nothing changes.
    pub fn restore(
        &mut self,
        snapshot: &[u8],
        levels: &[Level<'a>],
        models: &[Model<'a>],
    ) -> Result<(), Error> {
        self.restore_with(snapshot, &|id| {
            let levels = levels.iter().map(|level| level.blob);
            levels.chain(models.iter().map(|model| model.blob)).find(|blob| blob.id() == id)
        })
    }

    /// The same, where `supplied` gives the blob with an id.
    pub(crate) fn restore_with(
        &mut self,
        bytes: &[u8],
        supplied: &dyn Fn(u32) -> Option<Blob<'a>>,
    ) -> Result<(), Error> {
        logged("restore", || {
            snapshot::restore(self.edit(), bytes, supplied)?;
            self.memory.reset(&self.scene);
            self.hooks.enable_for(&mut self.scene);
            Ok(())
        })
    }
}

impl<S: Scalar> core::fmt::Debug for World<'_, S> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("World").field("hash", &self.hash()).finish_non_exhaustive()
    }
}
