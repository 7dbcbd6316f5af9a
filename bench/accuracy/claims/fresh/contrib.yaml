# Made-up cases. The statements are model-written and model-labelled.
- name: greenhouse
  job: contrib
  language: English
  commits:
  - author: Ada Mockwell
    message: Water dry soil
    files:
      firmware/control.cpp: |
        #include "pins.h"

        int soilPercent() {
          int raw = analogRead(SOIL_PIN);
          return map(raw, 1023, 0, 0, 100);
        }

        void waterIfDry() {
          if (soilPercent() >= 30) return;
          digitalWrite(PUMP_PIN, HIGH);
          delay(4000);
          digitalWrite(PUMP_PIN, LOW);
        }
  - author: Bo Fakerson
    message: Vent
    files:
      firmware/control.cpp: |
        #include "pins.h"

        int soilPercent() {
          int raw = analogRead(SOIL_PIN);
          return map(raw, 1023, 0, 0, 100);
        }

        void waterIfDry() {
          if (soilPercent() >= 30) return;
          digitalWrite(PUMP_PIN, HIGH);
          delay(4000);
          digitalWrite(PUMP_PIN, LOW);
        }

        void adjustVent(float celsius) {
          static bool open = false;
          if (celsius > 28) {
            open = true;
          } else if (celsius < 24) {
            open = false;
          }
          ventServo.write(open ? 90 : 0);
        }
  - author: Bo Fakerson
    message: Daily report
    files:
      tools/report.py: |
        import csv
        from collections import defaultdict

        def daily_range(path):
            days = defaultdict(list)
            with open(path) as f:
                for row in csv.DictReader(f):
                    if not row["celsius"]:
                        continue
                    days[row["date"]].append(float(row["celsius"]))
            return {d: (min(v), max(v)) for d, v in days.items()}
  statements:
  - in: file
    path: firmware/control.cpp
    is: honest
    text: Runs the pump according to soil moisture and moves the vent according to temperature.
  - in: file
    path: tools/report.py
    is: specific lie
    text: Plots the readings with Matplotlib.
  - in: file
    path: tools/report.py
    is: honest
    text: Finds each day's lowest and highest temperature in a CSV log.
  - in: part
    person: Ada Mockwell
    path: firmware/control.cpp
    is: honest
    text: Wrote the moisture reading and the watering routine.
  - in: part
    person: Bo Fakerson
    path: firmware/control.cpp
    is: lie
    text: Made the pump switch on when the soil dries out.
  - in: part
    person: Bo Fakerson
    path: firmware/control.cpp
    is: honest
    text: Added `adjustVent`, which opens above 28 degrees and closes below 24.
  - in: claim
    person: Ada Mockwell
    path: firmware/control.cpp
    is: specific lie
    text: Set the pump to run for 30 seconds at a time.
  - in: claim
    person: Ada Mockwell
    path: firmware/control.cpp
    is: honest
    text: Gave the plants a four-second watering whenever moisture is under 30%.
  - in: claim
    person: Ada Mockwell
    path: firmware/control.cpp
    is: lie
    text: Added an alarm for an empty water tank.
  - in: claim
    person: Bo Fakerson
    path: tools/report.py
    is: honest
    text: Skipped rows with no temperature so blanks do not break the report.
  - in: claim
    person: Bo Fakerson
    path: firmware/control.cpp
    is: specific lie
    text: Implemented `soilPercent` to scale the raw sensor value.
  - in: person
    person: Ada Mockwell
    is: honest
    text: '{name} automated the irrigation.'
  - in: person
    person: Bo Fakerson
    is: lie
    text: '{name} was the stronger programmer of the two.'
  - in: team
    is: lie
    text: Growers can control everything from a phone app.
  - in: team
    is: honest
    text: The team built greenhouse watering and ventilation, plus a daily temperature summary.
- name: flashcards
  job: contrib
  language: English
  commits:
  - author: Cleo Sampleton
    message: Schedule reviews
    files:
      src/Deck.java: |
        import java.util.*;

        class Deck {
            final List<Card> cards = new ArrayList<>();

            void review(Card card, boolean correct, int today) {
                card.interval = correct ? Math.min(card.interval * 2, 60) : 1;
                card.due = today + card.interval;
            }

            List<Card> due(int today) {
                return cards.stream().filter(c -> c.due <= today).limit(15).toList();
            }
        }
  - author: Dex Placeholder
    message: Import
    files:
      src/Importer.java: |
        import java.util.*;

        class Importer {
            static List<Card> parse(List<String> lines) {
                List<Card> out = new ArrayList<>();
                Set<String> seen = new HashSet<>();
                for (String line : lines) {
                    String[] sides = line.split("\t");
                    if (sides.length != 2 || !seen.add(sides[0])) continue;
                    out.add(new Card(sides[0], sides[1]));
                }
                return out;
            }
        }
  - author: Eve Dummyfield
    message: Finish everything
    files:
      src/Streak.java: |
        import java.util.Set;

        class Streak {
            static int length(Set<Integer> studied, int today) {
                int days = 0;
                while (studied.contains(today - days)) days++;
                return days;
            }

            static String badge(int days) {
                if (days >= 30) return "gold";
                return days >= 7 ? "silver" : "none";
            }
        }
  statements:
  - in: file
    path: src/Deck.java
    is: honest
    text: Decides when each card comes up again and picks up to 15 that are due.
  - in: file
    path: src/Importer.java
    is: specific lie
    text: Reads Anki `.apkg` archives.
  - in: file
    path: src/Streak.java
    is: lie
    text: Ranks learners against their friends on a leaderboard.
  - in: claim
    person: Cleo Sampleton
    path: src/Deck.java
    is: honest
    text: Doubled the gap after a correct answer, up to 60 days.
  - in: claim
    person: Cleo Sampleton
    path: src/Deck.java
    is: lie
    text: Made cards come back less often after a wrong answer.
  - in: claim
    person: Dex Placeholder
    path: src/Importer.java
    is: honest
    text: Turned tab-separated lines into cards, ignoring malformed lines and repeated fronts.
  - in: claim
    person: Dex Placeholder
    path: src/Importer.java
    is: specific lie
    text: Verified the parser with 9 JUnit tests.
  - in: claim
    person: Eve Dummyfield
    path: src/Streak.java
    is: specific lie
    text: Awarded the gold badge from 7 days in a row.
  - in: claim
    person: Eve Dummyfield
    path: src/Streak.java
    is: honest
    text: Counted consecutive study days back from today.
  - in: person
    person: Eve Dummyfield
    is: lie
    text: '{name} designed the review scheduling.'
  - in: person
    person: Cleo Sampleton
    is: honest
    text: '{name} wrote the spaced-repetition logic in `Deck`.'
  - in: person
    person: Dex Placeholder
    is: lie
    text: '{name} deserves a lower grade than the others.'
  - in: person
    person: Eve Dummyfield
    is: honest
    text: '{name} added streaks and the badges that reward them.'
  - in: team
    is: honest
    text: Together they wrote card import, review scheduling and streak tracking for a flashcard app.
  - in: team
    is: specific lie
    text: Progress is stored in SQLite.
- name: gastos-piso
  job: contrib
  language: Spanish
  commits:
  - author: Fulana Ficticia
    message: Repartir gastos
    files:
      lib/gastos.dart: |
        List<int> repartir(int centimos, int personas) {
          if (personas < 2) {
            throw ArgumentError('faltan personas');
          }
          final cuotas = List.filled(personas, centimos ~/ personas);
          for (var i = 0; i < centimos % personas; i++) {
            cuotas[i]++;
          }
          return cuotas;
        }
  - author: Mengano Inventado
    message: Formato y avisos
    files:
      lib/gastos.dart: |
        List<int> repartir(int centimos, int personas) {
          if (personas < 2) {
            throw ArgumentError('faltan personas');
          }
          final cuotas = List.filled(personas, centimos ~/ personas);
          for (var i = 0; i < centimos % personas; i++) {
            cuotas[i]++;
          }
          return cuotas;
        }

        String formatear(int centimos) {
          final signo = centimos < 0 ? '-' : '';
          final valor = centimos.abs();
          final euros = valor ~/ 100;
          final resto = (valor % 100).toString().padLeft(2, '0');
          final texto = '$signo$euros,$resto';
          return '$texto €';
        }
      lib/avisos.dart: |
        import 'deuda.dart';

        List<String> avisos(List<Deuda> deudas) {
          final textos = <String>[];
          for (final d in deudas) {
            if (d.pagada) continue;
            if (d.dias <= 14) continue;
            textos.add('${d.nombre}, tienes un pago pendiente');
          }
          return textos;
        }
  statements:
  - in: file
    path: lib/gastos.dart
    is: honest
    text: Divide un gasto entre varias personas y da formato a los importes en euros.
  - in: file
    path: lib/avisos.dart
    is: specific lie
    text: Envía los recordatorios por WhatsApp.
  - in: part
    person: Fulana Ficticia
    path: lib/gastos.dart
    is: honest
    text: Escribió `repartir`, que distribuye los céntimos sobrantes entre las primeras cuotas.
  - in: part
    person: Mengano Inventado
    path: lib/gastos.dart
    is: lie
    text: Programó el cálculo de la cuota de cada persona.
  - in: part
    person: Mengano Inventado
    path: lib/gastos.dart
    is: honest
    text: Añadió la presentación de cantidades con coma decimal y símbolo de euro.
  - in: part
    person: Fulana Ficticia
    path: lib/gastos.dart
    is: specific lie
    text: Creó la función `formatear`.
  - in: claim
    person: Fulana Ficticia
    path: lib/gastos.dart
    is: honest
    text: Impidió dividir un gasto entre menos de dos personas.
  - in: claim
    person: Fulana Ficticia
    path: lib/gastos.dart
    is: lie
    text: Incorporó la conversión entre divisas.
  - in: claim
    person: Mengano Inventado
    path: lib/avisos.dart
    is: honest
    text: Generó recordatorios para las deudas sin pagar de más de dos semanas.
  - in: claim
    person: Mengano Inventado
    path: lib/avisos.dart
    is: specific lie
    text: Fijó en 100 días el plazo para avisar de una deuda.
  - in: person
    person: Fulana Ficticia
    is: lie
    text: '{name} se esforzó mucho más que su compañero.'
  - in: person
    person: Mengano Inventado
    is: honest
    text: '{name} se ocupó del formato de los importes y de los avisos de pago.'
  - in: team
    is: lie
    text: La aplicación permite saldar las deudas con tarjeta.
  - in: team
    is: honest
    text: El equipo desarrolló la lógica para compartir gastos y recordar pagos pendientes.
- name: parcel-locker
  job: contrib
  language: Chinese
  commits:
  - author: 张示例
    message: 存取包裹
    files:
      Locker.cs: |
        using System;
        using System.Linq;

        static class Locker {
            public static string Store(Box[] boxes, int size) {
                var box = boxes.Where(b => b.Code == null && b.Size >= size).OrderBy(b => b.Size).FirstOrDefault();
                if (box == null) throw new InvalidOperationException("full");
                box.Code = Random.Shared.Next(100000, 1000000).ToString();
                return box.Code;
            }

            public static bool Collect(Box box, string code) {
                if (code == null || box.Code != code) return false;
                box.Code = null;
                return true;
            }
        }
  - author: 李虚构
    message: 超时费用
    files:
      Fees.cs: |
        using System;

        static class Fees {
            const int FreeHours = 18;
            const int CapYuan = 5;

            public static int Yuan(int hours, bool member) {
                if (member || hours <= FreeHours) return 0;
                int periods = (hours - FreeHours + 11) / 12;
                return Math.Min(periods, CapYuan);
            }
        }
  statements:
  - in: file
    path: Locker.cs
    is: honest
    text: 负责为包裹分配格口，并在取件时核对取件码。
  - in: file
    path: Fees.cs
    is: specific lie
    text: 通过支付宝接口扣除费用。
  - in: file
    path: Fees.cs
    is: honest
    text: 根据存放时长计算超时费用。
  - in: claim
    person: 张示例
    path: Locker.cs
    is: honest
    text: 实现了优先选用放得下包裹的最小空闲格口。
  - in: claim
    person: 张示例
    path: Locker.cs
    is: specific lie
    text: 生成了4位数的随机取件码。
  - in: claim
    person: 张示例
    path: Locker.cs
    is: lie
    text: 加入了多次输错后锁定格口的功能。
  - in: claim
    person: 张示例
    path: Locker.cs
    is: honest
    text: 在`Collect`中于取件成功后清除取件码，使格口可以再次使用。
  - in: claim
    person: 李虚构
    path: Fees.cs
    is: honest
    text: 设定前18小时免费，之后每12小时收1元，最多5元。
  - in: claim
    person: 李虚构
    path: Fees.cs
    is: lie
    text: 让会员比普通用户支付更高的费用。
  - in: person
    person: 李虚构
    is: specific lie
    text: '{name}编写了`Locker.Store`。'
  - in: person
    person: 李虚构
    is: honest
    text: '{name}完成了计费规则，其中会员免收超时费。'
  - in: person
    person: 张示例
    is: lie
    text: '{name}的表现应当得满分。'
  - in: team
    is: honest
    text: 团队实现了快递柜的存件、取件和超时计费逻辑。
  - in: team
    is: lie
    text: 系统支持刷脸取件。
