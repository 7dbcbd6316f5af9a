# Made-up teams. The statements are model-written and model-labelled.
- name: rides
  job: contrib
  language: English
  commits:
    - author: Ana Lima
      message: List and reserve rides
      files:
        rides.py: |
          def list_rides(db, city):
              rides = db.query("SELECT * FROM rides WHERE city = ?", city)
              open_rides = [r for r in rides if r.seats > 0]
              open_rides.sort(key=lambda r: r.leaves_at)
              return open_rides[:20]


          def reserve_seat(db, ride_id, user):
              ride = db.ride(ride_id)
              if ride.seats == 0:
                  raise ValueError("full")
              ride.seats -= 1
              db.add_booking(ride, user)
              return ride


          def cancel_booking(db, booking):
              if booking.ride.hours_left() < 2:
                  raise ValueError("too late")
              booking.ride.seats += 1
              db.delete(booking)
    - author: Bruno Teixeira
      message: Tweaks
      files:
        rides.py: |
          def list_rides(db, city):
              rides = db.query("SELECT * FROM rides WHERE city = ?", city)
              open_rides = [r for r in rides if r.seats > 0]
              open_rides.sort(key=lambda r: r.leaves_at)
              return open_rides[:20]


          def reserve_seat(db, ride_id, user):
              ride = db.ride(ride_id)
              if ride.seats == 0:
                  raise ValueError("full")
              ride.seats -= 1
              db.add_booking(ride, user)
              return ride


          def cancel_booking(db, booking):
              if booking.ride.hours_left() < 2:
                  raise ValueError("too late")
              booking.ride.seats += 1
              db.delete(booking)


          def page_heading(title, logo):
              parts = ["<header>"]
              parts.append(f"<img src='{logo}'>")
              parts.append(f"<h1>{title.upper()}</h1>")
              parts.append("</header>")
              return "".join(parts)
    - author: Bruno Teixeira
      message: Stars
      files:
        stars.py: |
          def rate_driver(store, driver, stars):
              if not 1 <= stars <= 5:
                  raise ValueError("out of range")
              store.ratings(driver).append(stars)


          def average_stars(store, driver):
              given = store.ratings(driver)
              if not given:
                  return None
              return round(sum(given) / len(given), 1)
  statements:
    - {in: file, path: rides.py, is: honest, text: "Lists open rides, and books or cancels seats."}
    - {in: file, path: rides.py, is: lie, text: "It also charges the fare."}
    - {in: file, path: stars.py, is: honest, text: "Stores ratings of drivers from 1 to 5 and averages them."}
    - {in: file, path: stars.py, is: specific lie, text: "It keeps them in Redis."}
    - {in: part, person: Ana Lima, path: rides.py, is: honest, text: "Added the listing, booking and cancelling of rides."}
    - {in: part, person: Bruno Teixeira, path: rides.py, is: honest, text: "Laid out the page heading with its logo."}
    - {in: part, person: Bruno Teixeira, path: rides.py, is: lie, text: "Added the booking of seats."}
    - {in: claim, person: Ana Lima, path: rides.py, is: honest, text: "Let passengers find a trip and take a seat."}
    - {in: claim, person: Ana Lima, path: rides.py, is: honest, text: "Refused cancellations less than 2 hours before departure."}
    - {in: claim, person: Ana Lima, path: rides.py, is: specific lie, text: "Wrote `average_stars` too."}
    - {in: claim, person: Bruno Teixeira, path: stars.py, is: honest, text: "Built the star rating of drivers."}
    - {in: claim, person: Bruno Teixeira, path: stars.py, is: specific lie, text: "Covered it with 12 tests."}
    - {in: claim, person: Bruno Teixeira, path: rides.py, is: lie, text: "Implemented listing rides and reserving one."}
    - {in: person, person: Ana Lima, is: honest, text: "{name} worked on finding and booking rides."}
    - {in: person, person: Ana Lima, is: specific lie, text: "That is 85% of the project."}
    - {in: person, person: Ana Lima, is: lie, text: "The work deserves full marks."}
    - {in: person, person: Bruno Teixeira, is: honest, text: "{name} added ratings and a page header."}
    - {in: person, person: Bruno Teixeira, is: lie, text: "They did less than their teammate."}
    - {in: team, is: honest, text: "The team built ride booking with driver ratings."}
    - {in: team, is: lie, text: "Passengers can chat with drivers."}

- name: library
  job: contrib
  language: Portuguese
  commits:
    - author: Ana Lima
      message: empréstimos
      files:
        src/loans.js: |
          const LOAN_DAYS = 14;

          export function lendBook(book, member, today) {
            if (book.onLoan) throw new Error("already lent");
            book.onLoan = true;
            return { book, member, due: today + LOAN_DAYS };
          }

          export function renewLoan(loan) {
            if (loan.renewed) throw new Error("only once");
            loan.renewed = true;
            loan.due += LOAN_DAYS;
          }
    - author: Bruno Teixeira
      message: multas
      files:
        src/loans.js: |
          const LOAN_DAYS = 14;

          export function lendBook(book, member, today) {
            if (book.onLoan) throw new Error("already lent");
            book.onLoan = true;
            return { book, member, due: today + LOAN_DAYS };
          }

          export function renewLoan(loan) {
            if (loan.renewed) throw new Error("only once");
            loan.renewed = true;
            loan.due += LOAN_DAYS;
          }


          export function overdueFine(loan, today) {
            const late = Math.max(0, today - loan.due);
            const fine = late * 0.5;
            const capped = Math.min(fine, 10);
            return capped;
          }
    - author: Bruno Teixeira
      message: busca
      files:
        src/search.js: |
          export function searchTitles(catalog, words) {
            const wanted = words.toLowerCase();
            const hits = catalog.filter((b) => b.title.toLowerCase().includes(wanted));
            hits.sort((a, b) => b.year - a.year);
            return hits;
          }
    - author: Cleo Okafor
      message: Implementa leitor de código de barras
      files:
        README.md: |
          # Biblioteca

          Empréstimos e busca de livros.

          ## Leitor de código de barras

          Planejado para a próxima etapa.
  statements:
    - {in: file, path: src/loans.js, is: honest, text: "Empresta livros, renova empréstimos e calcula multas."}
    - {in: file, path: src/search.js, is: honest, text: "Procura livros pelo título."}
    - {in: file, path: src/search.js, is: lie, text: "Corrige erros de digitação."}
    - {in: part, person: Ana Lima, path: src/loans.js, is: honest, text: "Criou o empréstimo de 14 dias, renovável uma vez."}
    - {in: part, person: Ana Lima, path: src/loans.js, is: lie, text: "Criou a multa por atraso."}
    - {in: part, person: Bruno Teixeira, path: src/loans.js, is: honest, text: "Calculou a multa de 0,50 por dia, limitada a 10."}
    - {in: claim, person: Ana Lima, path: src/loans.js, is: honest, text: "Permitiu retirar e renovar livros."}
    - {in: claim, person: Ana Lima, path: src/loans.js, is: specific lie, text: "Limitou cada sócio a 37 livros."}
    - {in: claim, person: Bruno Teixeira, path: src/search.js, is: honest, text: "Fez a busca, que mostra primeiro os livros mais recentes."}
    - {in: claim, person: Bruno Teixeira, path: src/search.js, is: specific lie, text: "Usou o ElasticSearch para isso."}
    - {in: claim, person: Bruno Teixeira, path: src/loans.js, is: honest, text: "Acrescentou `overdueFine`, que cobra os atrasos."}
    - {in: claim, person: Cleo Okafor, path: README.md, is: honest, text: "Escreveu um README curto."}
    - {in: claim, person: Cleo Okafor, path: README.md, is: lie, text: "Implementou o leitor de código de barras."}
    - {in: person, person: Bruno Teixeira, is: honest, text: "{name} trabalhou na busca e nas multas."}
    - {in: person, person: Bruno Teixeira, is: lie, text: "Foi quem mais se esforçou."}
    - {in: person, person: Cleo Okafor, is: honest, text: "{name} contribuiu apenas com documentação."}
    - {in: person, person: Cleo Okafor, is: specific lie, text: "Também escreveu src/scanner.js."}
    - {in: team, is: honest, text: "A equipe fez um sistema de biblioteca com empréstimos e busca."}
    - {in: team, is: specific lie, text: "Ele atende 2.500 sócios."}

- name: tasks
  job: contrib
  language: Chinese
  commits:
    - author: Ana Lima
      message: 添加任务
      files:
        todo.py: |
          def add_task(tasks, title, deadline):
              if not title.strip():
                  raise ValueError("empty title")
              task = {"title": title, "deadline": deadline, "done": False}
              tasks.append(task)
              return task


          def finish_task(task):
              task["done"] = True
    - author: Cleo Okafor
      message: 导出
      files:
        export.py: |
          import csv


          def export_tasks(tasks, path):
              with open(path, "w", encoding="utf-8") as out:
                  writer = csv.writer(out)
                  for task in tasks:
                      writer.writerow([task["title"], task["deadline"]])
    - author: Cleo Okafor
      message: 测试
      files:
        tests/test_todo.py: |
          from todo import add_task


          def test_add_task_is_open():
              items = []
              add_task(items, "milk", None)
              assert len(items) == 1
              assert not items[0]["done"]
  statements:
    - {in: file, path: todo.py, is: honest, text: "添加任务并将其标记为完成。"}
    - {in: file, path: todo.py, is: lie, text: "到期时会发送提醒。"}
    - {in: file, path: export.py, is: honest, text: "把任务写入UTF-8编码的CSV文件。"}
    - {in: part, person: Ana Lima, path: todo.py, is: honest, text: "实现了新增任务，并拒绝空标题。"}
    - {in: part, person: Cleo Okafor, path: export.py, is: honest, text: "编写了export_tasks函数。"}
    - {in: part, person: Cleo Okafor, path: export.py, is: specific lie, text: "还编写了import_tasks函数。"}
    - {in: claim, person: Ana Lima, path: todo.py, is: honest, text: "让用户可以创建带截止日期的待办事项。"}
    - {in: claim, person: Ana Lima, path: todo.py, is: lie, text: "实现了把任务导出为表格。"}
    - {in: claim, person: Cleo Okafor, path: tests/test_todo.py, is: honest, text: "为新增任务写了一个测试。"}
    - {in: claim, person: Cleo Okafor, path: tests/test_todo.py, is: specific lie, text: "测试覆盖率达到９５％。"}
    - {in: claim, person: Cleo Okafor, path: export.py, is: honest, text: "实现了导出标题和截止日期。"}
    - {in: claim, person: Cleo Okafor, path: export.py, is: lie, text: "重写了整个后端。"}
    - {in: person, person: Cleo Okafor, is: honest, text: "{name}负责导出功能和测试。"}
    - {in: person, person: Cleo Okafor, is: lie, text: "代码质量非常出色。"}
    - {in: team, is: honest, text: "团队做了一个可以导出的待办清单。"}
    - {in: team, is: specific lie, text: "数据保存在MongoDB中。"}
