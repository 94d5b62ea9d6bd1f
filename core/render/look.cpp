namespace lozenge {
}
