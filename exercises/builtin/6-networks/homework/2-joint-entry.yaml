# One cell of the joint table
kind: joint_entry
