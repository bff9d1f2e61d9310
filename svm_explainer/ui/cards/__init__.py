"""What each step of the longer lessons shows: charts under their titles, and the words."""
