# The published settings, shortened for a hundred pages on one core.
loss_function: weighted_cel
save_metric: predictive
learning_rate: 0.01
batch_size: 8
epochs: 150
