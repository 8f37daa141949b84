//! Which cluster each pool of a configuration belongs to.

use itertools::Itertools;

use crate::terraform::eval::{Config, Origin, Resource};

/// A provider's kinds of resource.
pub struct Kinds {
    pub cluster: &'static str,
    pub lookup: &'static str,
    pub pool: &'static str,
    /// The argument by which a pool names its cluster.
    pub link: &'static str,
}

impl Kinds {
    /// The pool's cluster or its lookup, if the files hold either.
    fn owner<'a>(&self, config: &'a Config, pool: &Resource) -> Option<&'a Resource> {
        let id = pool.value.get(self.link);
        let linked = config.follow(&id).filter(|found| [self.cluster, self.lookup].contains(&found.kind.as_str()));
        let is_open = id.text().is_none() && config.origin != Origin::State;
        linked.or_else(|| config.of_kind(&[self.cluster]).exactly_one().ok().filter(|_| is_open))
    }

    /// What tells clusters apart.
    fn key(&self, config: &Config, resource: &Resource) -> (Option<usize>, Option<String>) {
        let home = if resource.kind == self.pool { self.owner(config, resource) } else { Some(resource) };
        let id = || resource.value.get(self.link).text().map(|id| id.to_ascii_lowercase());
        home.map_or_else(|| (None, id()), |home| (home.value.link, None))
    }

    /// One resource for each cluster: its own, its lookup, or else its first pool.
    pub fn anchors<'a>(&self, config: &'a Config) -> Vec<&'a Resource> {
        let of_pools = config.of_kind(&[self.pool]).map(|pool| self.owner(config, pool).unwrap_or(pool));
        config.of_kind(&[self.cluster]).chain(of_pools).unique_by(|anchor| self.key(config, anchor)).collect()
    }

    pub fn pools<'a>(&self, config: &'a Config, anchor: &Resource) -> Vec<&'a Resource> {
        let key = self.key(config, anchor);
        config.of_kind(&[self.pool]).filter(|pool| self.key(config, pool) == key).collect()
    }
}
