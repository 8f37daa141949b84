pub fn module(_: &crate::cluster::Cluster) -> crate::terraform::Module {
    Default::default()
}
