events:
  - name: Project Started
    description: A project is saved for the first time.
    owners: [projects@example.com]
    screens: [Project Overview]
    attributes: [currency, project_budget, user_type]
  - name: Project Shared with Customer
    description: A professional invites the customer to see a project.
    owners: [projects@example.com]
    screens: [Project Overview]
    attributes: [user_type]
