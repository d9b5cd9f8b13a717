/** The data that Timeline is drawn from. */
export const SUBJECTS = ["money", "workouts", "meals", "kitchen", "journal", "schedule", "trips", "goals", "profile"];
